// The library that wraps text makes an Intl.Segmenter when it loads. That takes 10 ms, and English
// text never uses it. In the command line's bundle, this class stands in for it until then.
class LazySegmenter {
  #settings;
  #real;

  constructor(...settings) {
    this.#settings = settings;
  }

  segment(text) {
    this.#real ??= new globalThis.Intl.Segmenter(...this.#settings);
    return this.#real.segment(text);
  }
}

export { LazySegmenter as "Intl.Segmenter" };
