import AnimRenderKit
import Drawing
import Layers
import SceneFormat
import Testing

/// A Lottie file of 100x100, with 10 frames a second for 2 seconds.
func lottie(_ layers: String, _ rootKeys: String = "") -> String {
  #"{"v": "5.7.0", "w": 100, "h": 100, "fr": 10, "ip": 0, "op": 20, "layers": [\#(layers)], \#(rootKeys)}"#
}

func shapeLayer(_ items: String, _ keys: String = "") -> String {
  #"{"ty": 4, "nm": "it", "shapes": [\#(items)], \#(keys)}"#
}

/// By its top left corner.
func rectangle(_ x: Double, _ y: Double, _ width: Double, _ height: Double) -> String {
  #"{"ty": "rc", "p": {"k": [\#(x + width / 2), \#(y + height / 2)]}, "s": {"k": [\#(width), \#(height)]}}"#
}

/// The same as a path's value.
func outline(_ x: Double, _ y: Double, _ width: Double, _ height: Double) -> String {
  #"{"k": {"c": true, "v": [[\#(x), \#(y)], [\#(x + width), \#(y)], [\#(x + width), \#(y + height)], [\#(x), \#(y + height)]]}}"#
}

let redFill = #"{"ty": "fl", "c": {"k": [1, 0, 0]}}"#

/// On a clear background.
func lottiePicture(_ layers: String, _ rootKeys: String = "", frame: Double = 0) throws -> Picture {
  var overrides = SceneOverrides()
  overrides.background = "clear"
  return Picture(try load(lottie(layers, rootKeys), overrides: overrides), at: frame / 10)
}

/// A red square from 30 to 70 each way.
func squareLayer(_ keys: String = "") -> String {
  shapeLayer(rectangle(30, 30, 40, 40) + "," + redFill, keys)
}

/// A glyph for "A" that is 40 wide and high, in the font "Boxes".
func boxGlyph(tangents: String = "") -> String {
  #"""
  "fonts": {"list": [{"fName": "Boxes", "fFamily": "Boxes", "fStyle": "Regular"}]},
  "chars": [{"ch": "A", "fFamily": "Boxes", "style": "Regular", "w": 40, "data": {"shapes": [
    {"ty": "sh", "ks": {"k": {"c": true, "v": [[0, -40], [40, -40], [40, 0], [0, 0]], \#(tangents)}}}]}}]
  """#
}

/// Red, with its baseline from (0, 50) on.
func textLayer(
  _ string: String, font: String = "Boxes", size: Int = 100, source: String = "",
  _ keys: String = ""
) -> String {
  #"""
  {"ty": 5, "nm": "words", "ks": {"p": {"k": [0, 50]}},
   "t": {"d": {"k": [{"s": {"t": "\#(string)", "f": "\#(font)", "s": \#(size), "fc": [1, 0, 0]}}], \#(source)}, \#(keys)}}
  """#
}
