wrong:
  - name: a path that starts with the root is inside it
    caughtBy: sibling folder
    edits:
      - find: "join(realRoot, sep)"
        replace: "realRoot"
  - name: the text of a path says where it leads
    caughtBy: link that leads out
    edits:
      - find: "await realpath(join(realRoot, requested)).catch(() => undefined)"
        replace: "await realpath(join(realRoot, requested)).then(() => join(realRoot, requested), () => undefined)"
  - name: two dots are always an escape
    caughtBy: dots that stay inside
    edits:
      - find: "const realRoot ="
        replace: 'if (requested.includes("..")) return undefined; const realRoot ='
  - name: the root is a real path already
    caughtBy: root that is a link
    edits:
      - find: "await realpath(root)"
        replace: "root"
  - name: every path exists
    caughtBy: missing or illegal
    edits:
      - find: ".catch(() => undefined)"
        replace: ""
  - name: joining keeps a path inside
    caughtBy: climbs out
    edits:
      - find: "real?.startsWith(join(realRoot, sep)) ? real : undefined"
        replace: "real"

right:
  - name: resolve and relative
    edits:
      - find: "{ join, sep }"
        replace: "{ isAbsolute, relative, resolve, sep }"
      - find: "join(realRoot, requested)"
        replace: "resolve(realRoot, requested)"
      - find: "return real?.startsWith(join(realRoot, sep)) ? real : undefined;"
        replace: |
          if (real === undefined) return undefined;
          const route = relative(realRoot, real);
          const leaves = route === "" || isAbsolute(route) || route.split(sep)[0] === "..";
          return leaves ? undefined : real;
