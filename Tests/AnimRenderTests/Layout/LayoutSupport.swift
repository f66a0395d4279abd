import AnimRenderKit
import Layers
import Testing
import Text

/// Keys for a text in which each character is 12 points wide, and each line 26.4 points tall. JetBrains Mono is
/// 0.6 em wide, with an ascent of 1.02 and a descent of 0.3.
let typewriter = #""type": "text", "font": "monospace", "fontSize": 20"#

/// A stack named `stack` at the origin of a scene of 400x400.
func stackScene(_ keys: String, _ children: String, steps: String = "", _ rootKeys: String = "")
  -> String
{
  let timeline = steps.isEmpty ? "" : #""showsTouches": false, "timeline": [\#(steps)],"#
  let stackKeys = keys.isEmpty ? "" : keys + ","
  return #"""
    {"size": [400, 400], \#(timeline) "layers": [
      {"name": "stack", "type": "stack", "frame.origin": [0, 0], \#(stackKeys) "sublayers": [\#(children)]}], \#(rootKeys)}
    """#
}

func box(_ name: String, _ width: Double, _ height: Double, _ keys: String = "") -> String {
  #"{"name": "\#(name)", "size": [\#(width), \#(height)], \#(keys)}"#
}

extension Scene {
  /// The frames of some layers, one after another.
  func frames(_ names: String..., at time: Double = 0) throws -> [Double] {
    try names.flatMap { try sample("frame", of: $0, at: [time]) }
  }

  func lines(of name: String = "it", at time: Double = 0) throws -> [String] {
    try #require(try layer(named: name).textLayout(at: time)).lineStrings
  }
}
