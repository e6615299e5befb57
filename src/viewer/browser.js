// What the C side asks of the browser: see view/display.c and view/render/lettering/lettering.h.
mergeInto(LibraryManager.library, {
  browser_pixel_ratio: function () {
    return devicePixelRatio;
  },

  browser_is_touched: function () {
    return matchMedia("(pointer: coarse)").matches;
  },

  // From 0xRRGGBB to the canvas's bytes, which have red first.
  browser_present: function (pixels, width, height) {
    var canvas = Module["canvas"], context = canvas.getContext("2d", { alpha: false });
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width: width, height: height });
    var image = Module.image;
    if (!image || image.width !== width || image.height !== height)
      image = Module.image = context.createImageData(width, height);
    var to = new Int32Array(image.data.buffer), from = HEAP32.subarray(pixels >> 2, (pixels >> 2) + to.length);
    for (var i = 0; i < to.length; i++) {
      var rgb = from[i];
      to[i] = 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | ((rgb >> 16) & 0xff);
    }
    context.putImageData(image, 0, 0);
  },

  $letteringPen: function (size, isBold, width, height) {
    Module.pen = Module.pen || document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    Object.assign(Module.pen.canvas, { width: width, height: height });
    Module.pen.font = (isBold ? "bold " : "") + size + 'px "DejaVu Sans", Verdana, sans-serif';
    Module.pen.fillStyle = "white";
    return Module.pen;
  },

  lettering_measure__deps: ["$letteringPen"],
  lettering_measure: function (line, size, isBold) {
    return Math.ceil(letteringPen(size, isBold, 1, 1).measureText(UTF8ToString(line)).width);
  },

  lettering_draw__deps: ["$letteringPen"],
  lettering_draw: function (line, size, isBold, baseline, coverage, width, height) {
    var pen = letteringPen(size, isBold, width, height);
    pen.fillText(UTF8ToString(line), 0, baseline);
    var bytes = pen.getImageData(0, 0, width, height).data;
    for (var i = 0; i < width * height; i++) HEAPU8[coverage + i] = bytes[4 * i + 3];
  },
});
