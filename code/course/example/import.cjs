// The command line runs from a bundle that has no `import()`, so it gets one from this file.
module.exports = (url) => import(url);
