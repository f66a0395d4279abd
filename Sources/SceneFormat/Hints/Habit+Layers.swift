/// The habits of layers. The first that applies is taken, so the more particular ones come first.
extension Habit {
  package static let ofLayers = types + structure + placement + ofProperties

  /// In `set`, and for the key path of an animation.
  package static let ofKeyPaths = changesOfPlacement + ofProperties

  private static let circle = "circle|ellipse|oval|dot"
  private static let plain =
    "rect|rectangle|roundedRect|roundedRectangle|box|square|view|UIView|CALayer|div|group|container"
    + "|solid|null|ZStack|precomp|color|Spacer|button|UIButton"
  private static let keysThatUseTheParentsSize = [
    "wrapped", "wrap", "multiline", "numberOfLines", "alignmentMode", "align", "textAlign",
    "textAlignment", "verticalAlignment", "verticalAlign",
  ]
  private static let isPaintedAsBox = Condition.has([
    "backgroundColor", "background", "bg", "bgColor", "border", "borderWidth", "borderColor",
  ])
  private static let cornerNote = #"from the top left corner; "position" places the centre"#

  private static let types: [Habit] = [
    Habit(#""kind|ty|shape|class": $text"#, #""type": $text"#),
    Habit(#""shape": "\#(circle)", "type": "shape""#, #""type": "circle""#),
    Habit(
      #""shape": "rect|rectangle", "type": "shape""#,
      #""type": "shape", "path": {"rect": [0, 0, "${self.width}", "${self.height}"]}"#),
    Habit(#""type": "axial|linearGradient|CAGradientLayer""#, #""type": "gradient""#),
    Habit(
      #""type": "radial|radialGradient""#,
      #""type": "gradient", "gradientType": "radial", "startPoint?": [0.5, 0.5], "endPoint?": [1, 1]"#
    ),
    Habit(
      #""type": "conic|conicGradient|angularGradient""#,
      #""type": "gradient", "gradientType": "conic", "startPoint?": [0.5, 0.5], "endPoint?": [0.5, 0]"#
    ),
    Habit(#""type": "HStack|row""#, #""type": "stack", "axis": "horizontal""#),
    Habit(#""type": "VStack|column""#, #""type": "stack", "axis": "vertical""#),
    Habit(#""type": "flex|UIStackView""#, #""type": "stack", "axis?": "horizontal""#),
    Habit(#""type": "UILabel""#, #""type": "text", "verticalAlignment?": "center""#),
    Habit(#""type": "label|CATextLayer|span|p|h1|h2""#, #""type": "text""#),
    Habit(#""type": "img|UIImageView|imageView|picture""#, #""type": "image""#),
    Habit(#""type": "CAReplicatorLayer|repeater""#, #""type": "replicator""#),
    Habit(#""type": "CAEmitterLayer|particles""#, #""type": "emitter""#),
    Habit(
      #""type": "button|UIButton", "title|text|label": $text"#,
      #""type": "text", "string": $text, "alignmentMode?": "center", "verticalAlignment?": "center""#
    ),
    Habit(#""type": "\#(plain)", "text": $text"#, #""type": "text", "string": $text"#),
    Habit(#""type": "\#(plain)""#, #""type": "layer""#),

    // A circle that is painted as a box is a box with round corners.
    Habit(
      #""type": "circle|dot", "radius|r": $doubled, "x|cx": $x, "y|cy": $y"#,
      #""type": "capsule", "size": [$doubled, $doubled], "position": [$x, $y]"#, if: isPaintedAsBox),
    Habit(
      #""type": "circle|dot", "radius|r": $doubled"#,
      #""type": "capsule", "size": [$doubled, $doubled]"#,
      if: isPaintedAsBox),
    Habit(#""type": "circle|dot""#, #""type": "capsule""#, if: isPaintedAsBox),
    Habit(
      #""type": "capsule|pill""#,
      #""type": "layer", "cornerRadius?": "${min(self.width, self.height) / 2}""#),

    // Any other circle is a shape, whose background and border would be square.
    Habit(
      #""type": "ellipse|oval", "backgroundColor|background|bg": $value"#,
      #""type": "circle", "fillColor": $value"#),
    Habit(
      #""type": "\#(circle)", "strokeColor": $value"#,
      #""type": "circle", "strokeColor": $value, "fillColor?": null"#),
    Habit(
      #""type": "\#(circle)", "radius|r": $doubled, "x|cx": $x, "y|cy": $y"#,
      #""type": "shape", "size": [$doubled, $doubled], "position": [$x, $y], "path": {"oval": [0, 0, $doubled, $doubled]}"#
    ),
    Habit(
      #""type": "\#(circle)", "radius|r": $doubled"#,
      #""type": "shape", "size": [$doubled, $doubled], "path": {"oval": [0, 0, $doubled, $doubled]}"#
    ),
    Habit(
      #""type": "\#(circle)", "size|diameter": $length"#,
      #""type": "shape", "size": [$length, $length], "path": {"oval": [0, 0, $length, $length]}"#),
    Habit(
      #""type": "\#(circle)""#,
      #""type": "shape", "path?": {"oval": [0, 0, "${self.width}", "${self.height}"]}"#),
    Habit(
      #""type": "line", "x1": $x, "y1": $y, "x2": $endX, "y2": $endY"#,
      #""type": "line", "points": [[$x, $y], [$endX, $endY]]"#),
    Habit(#""type": "polygon", "points": $polygon"#, #""type": "shape", "path": $polygon"#),
    Habit(#""type": "path|line|polyline|polygon|CAShapeLayer""#, #""type": "shape""#),

    // In the other tools a text has its own size, where here it has its parent's.
    Habit(
      #""text": $text, "type": "text""#, #""type": "text", "string": $text, "size?": "fit""#,
      if: .lacks(keysThatUseTheParentsSize)),
    Habit(
      #""text": $text"#, #""type": "text", "string": $text, "size?": "fit""#,
      if: .lacks(["type"] + keysThatUseTheParentsSize)),

    // A layer that has no type, but the main key of one.
    Habit(#""text|string": $text"#, #""type": "text", "string": $text"#, if: .lacks(["type"])),
    Habit(#""path|d": $value"#, #""type": "shape", "path": $value"#, if: .lacks(["type"])),
    Habit(
      #""contents|src|image": $value"#, #""type": "image", "contents": $value"#,
      if: .lacks(["type"])),
    Habit(
      #""gradient": $object"#, #""type": "gradient", "gradient.*": $object"#, if: .lacks(["type"])),
    Habit(
      #""gradient": $object, "type": "layer|gradient""#,
      #""type": "gradient", "gradient.*": $object"#),
    Habit(#""display": "flex""#, #""type": "stack", "axis?": "horizontal""#, if: .lacks(["type"])),
    Habit(#""display": "flex", "type": "layer""#, #""type": "stack", "axis?": "horizontal""#),
    Habit(
      #""background|backgroundImage": $cssGradient"#, #""type": "gradient", "*": $cssGradient"#,
      if: .lacks(["type"])),
    Habit(
      #""background|backgroundImage": $cssGradient, "type": "layer""#,
      #""type": "gradient", "*": $cssGradient"#),
  ]

  private static let structure: [Habit] = [
    Habit("id|nm|identifier", means: "name"),
    Habit(
      #""children|subviews|layers|views|elements|items|shapes": $value"#, #""sublayers": $value"#),
    Habit(#""sublayers|child": $object"#, #""sublayers": [$object]"#),
    Habit(#""animation|animations": $object"#, #""animations": [$object]"#),
    Habit("animation", means: "animations"),
    Habit(
      #""animate": $framerTarget, "initial": $start, "transition": $object"#,
      #""animations": [{"from": $start, "*": [$framerTarget, $object]}]"#),
    Habit(
      #""animate": $framerTarget, "transition": $object"#,
      #""animations": [{"*": [$framerTarget, $object]}]"#),
    Habit(
      #""animate": $framerTarget, "initial": $start"#,
      #""animations": [{"from": $start, "*": $framerTarget, "timing": "smooth"}]"#),
    Habit(
      #""animate": $framerTarget"#, #""animations": [{"*": $framerTarget, "timing": "smooth"}]"#),
    Habit(
      "animate",
      advice:
        #"give each property an animation, as in "animations": [{"keyPath": "opacity", "from": 0, "to": 1, "timing": "smooth"}]"#
    ),
    Habit("initial", advice: #"give each of these values as the "from" of an animation"#),
    Habit(#""layer": $object"#, #""*": $object"#),
    Habit(#""instanceRotation": $angle"#, #""instanceTransform.rotation": $angle"#),
    Habit("diameter", means: "size"),
    Habit("component", means: "use"),
    Habit("props", means: "params"),
    Habit("cells|particles", means: "emitterCells", if: .isLayer([.emitter])),
    Habit(#""delay|startTime": $time"#, #""beginTime": $time"#),
    Habit(#""position": "absolute|relative""#, ""),
    Habit("parent", advice: #"move this layer into the "sublayers" of its parent"#),
    Habit(
      #""inPoint": $time"#, #""beginTime": $time"#,
      note: "its animations' times then count from there"),
    Habit(
      "outPoint", advice: #"hide it with a step, as in "timeline": [{"at": 3, "hide": "title"}]"#),
    Habit("motionBlur", advice: "render with --motion-blur 8"),
    Habit(#""contentsScale": $length"#, "", if: .isLayer([.text, .shape])),
    Habit("margin", advice: #"remove it, and give the parent "padding", or a stack "spacing""#),
    Habit(
      "keyframes|transition",
      advice:
        #"a layer moves by its "animations", such as [{"keyPath": "opacity", "values": [0, 1, 0]}]"#
    ),
  ]

  private static let placement: [Habit] = [
    Habit(
      #""x|left": $x, "y|top": $y, "width|w": $width, "height|h": $height"#,
      #""frame": [$x, $y, $width, $height]"#, note: cornerNote),
    Habit(
      #""x|left": $x, "y|top": $y, "size": [$width, $height]"#,
      #""frame": [$x, $y, $width, $height]"#, note: cornerNote),
    Habit(
      #""x|left": $x, "y|top": $y"#, #""frame.origin": [$x, $y], "size?": "fit""#,
      if: .isLayer([.text]), note: cornerNote),
    Habit(#""x|left": $x, "y|top": $y"#, #""frame.origin": [$x, $y]"#, note: cornerNote),
    Habit(#""x|left": $x"#, #""frame.origin.x": $x"#, note: cornerNote),
    Habit(#""y|top": $y"#, #""frame.origin.y": $y"#, note: cornerNote),
    Habit(#""cx|centerX": $x, "cy|centerY": $y"#, #""center": [$x, $y]"#),
    Habit(#""center": $value"#, #""position": $value, "size?": "fit""#, if: .isLayer([.text])),
    Habit(#""width|w": $width, "height|h": $height"#, #""size": [$width, $height]"#),
    Habit(#""frame|bounds": {"width": $width, "height": $height}"#, #""size": [$width, $height]"#),
    Habit(#""frame": [$width, $height]"#, #""size": [$width, $height]"#),
    Habit(#""size": $length"#, #""fontSize": $length"#, if: .isLayer([.text])),
  ]

  private static let offsetNote = #"of the centre; "transform.translation" is an offset instead"#
  private static let cornerOffsetNote =
    #"of the top left corner; "transform.translation" is an offset instead"#

  private static let changesOfPlacement: [Habit] = [
    Habit("x|left", means: "frame.origin.x", if: .hasFrame, note: cornerOffsetNote),
    Habit("y|top", means: "frame.origin.y", if: .hasFrame, note: cornerOffsetNote),
    Habit("width", means: "frame.size.width", if: .hasFrame),
    Habit("height", means: "frame.size.height", if: .hasFrame),
    Habit("x", means: "position.x", note: offsetNote),
    Habit("y", means: "position.y", note: offsetNote),
    Habit("left", means: "frame.origin.x"),
    Habit("top", means: "frame.origin.y"),
  ]
}
