extension ValueHabit {
  private static let unitPoints = "anchorPoint|startPoint|endPoint"
  private static let rect = #"{"x": $x, "y": $y, "width|w": $width, "height|h": $height}"#

  package static let table: [ValueHabit] = [
    ValueHabit(like: "fillColor", #""none""#, "null"),
    ValueHabit(like: "fillColor", #""primary""#, #""label""#),
    ValueHabit(like: "fillColor", #""secondary""#, #""secondaryLabel""#),
    ValueHabit(like: "fillColor", #""accentColor|accent""#, #""systemBlue""#),
    ValueHabit(like: "fillColor", #""mint""#, #""systemMint""#),
    ValueHabit(like: "fillColor", #"{"color": $text}"#, "$text"),
    ValueHabit(like: "fillColor", "$channels", "$channels"),
    ValueHabit(like: "fillColor", "$constant", "$constant"),

    ValueHabit(like: "transform.rotation", "$angle", "$angle"),
    ValueHabit(of: "beginTime|timeOffset|instanceDelay", "$time", "$time"),
    ValueHabit(like: "cornerRadius|fontWeight", "$length", "$length"),
    ValueHabit(of: "opacity|shadowOpacity|strokeStart|strokeEnd", "$share", "$share"),
    ValueHabit(of: "cornerRadius", #""50%""#, #""${min(self.width, self.height) / 2}""#),
    ValueHabit(of: "size.width|size.height", #""100%|infinity|.infinity""#, #""fill""#),
    ValueHabit(of: "size.width|size.height", #""auto|fit-content""#, #""fit""#),
    ValueHabit(of: "size", "$length", "[$length, $length]"),
    ValueHabit(of: "padding", "$cssPadding", "$cssPadding"),
    ValueHabit(of: "padding", #"{"horizontal|x": $x, "vertical|y": $y}"#, "[$x, $y]"),
    ValueHabit(
      of: "padding",
      #"{"top": $y, "left|leading": $x, "bottom": $height, "right|trailing": $width}"#,
      "[$y, $x, $height, $width]"),

    ValueHabit(like: "position", #"{"x": $x, "y": $y}"#, "[$x, $y]"),
    ValueHabit(like: "position", "[$x, $y, 0]", "[$x, $y]"),
    ValueHabit(of: "transform.translation|shadowOffset", #"{"x": $x}"#, "[$x, 0]"),
    ValueHabit(of: "transform.translation|shadowOffset", #"{"y": $y}"#, "[0, $y]"),
    ValueHabit(like: "size", #"{"width|w": $width, "height|h": $height}"#, "[$width, $height]"),
    ValueHabit(like: "frame", rect, "[$x, $y, $width, $height]"),
    ValueHabit(like: "frame", "[[$x, $y], [$width, $height]]", "[$x, $y, $width, $height]"),
    ValueHabit(of: unitPoints, #""topLeading|topLeft|top left|left top""#, "[0, 0]"),
    ValueHabit(of: unitPoints, #""top|top center|center top""#, "[0.5, 0]"),
    ValueHabit(of: unitPoints, #""topTrailing|topRight|top right|right top""#, "[1, 0]"),
    ValueHabit(of: unitPoints, #""leading|left|left center|center left""#, "[0, 0.5]"),
    ValueHabit(of: unitPoints, #""center|center center|50% 50%""#, "[0.5, 0.5]"),
    ValueHabit(of: unitPoints, #""trailing|right|right center|center right""#, "[1, 0.5]"),
    ValueHabit(of: unitPoints, #""bottomLeading|bottomLeft|bottom left|left bottom""#, "[0, 1]"),
    ValueHabit(of: unitPoints, #""bottom|bottom center|center bottom""#, "[0.5, 1]"),
    ValueHabit(
      of: unitPoints, #""bottomTrailing|bottomRight|bottom right|right bottom""#, "[1, 1]"),
    ValueHabit(like: "transform", #"{"m34": $perspective}"#, #"{"perspective": $perspective}"#),
    ValueHabit(like: "transform", "$transform", "$transform"),

    ValueHabit(
      like: "path", #"{"ellipse|circle|ovalIn": [$x, $y, $width, $height]}"#,
      #"{"oval": [$x, $y, $width, $height]}"#),
    ValueHabit(
      like: "path", #"{"oval|ellipse|ovalIn": \#(rect)}"#, #"{"oval": [$x, $y, $width, $height]}"#),
    ValueHabit(like: "path", #"{"rect": \#(rect)}"#, #"{"rect": [$x, $y, $width, $height]}"#),
    ValueHabit(
      like: "path", #"{"roundedRect": [$x, $y, $width, $height], "cornerRadius|radius": $length}"#,
      #"{"rect": [$x, $y, $width, $height], "cornerRadius": $length}"#),
    ValueHabit(
      like: "path", #"{"circle": {"center": [$x, $y], "radius|r": $length}}"#,
      #"{"arc": {"center": [$x, $y], "radius": $length}}"#),
    ValueHabit(
      like: "path", #"{"circle": {"cx|x": $x, "cy|y": $y, "r|radius": $length}}"#,
      #"{"arc": {"center": [$x, $y], "radius": $length}}"#),
    ValueHabit(like: "path", "$points", "$points"),

    ValueHabit(of: "axis", #""row""#, #""horizontal""#),
    ValueHabit(of: "axis", #""column""#, #""vertical""#),
    ValueHabit(of: "alignment|alignSelf", #""flex-start|start|left""#, #""leading""#),
    ValueHabit(of: "alignment|alignSelf", #""flex-end|end|right""#, #""trailing""#),
    ValueHabit(of: "alignment|alignSelf", #""stretch""#, #""fill""#),
    ValueHabit(of: "distribution", #""flex-start""#, #""start""#),
    ValueHabit(of: "distribution", #""flex-end""#, #""end""#),
    ValueHabit(of: "distribution", #""space-between""#, #""equalSpacing""#),
    ValueHabit(of: "alignmentMode", #""leading|start""#, #""natural""#),
    ValueHabit(of: "alignmentMode", #""trailing|end""#, #""right""#),
    ValueHabit(of: "alignmentMode", #""justify""#, #""justified""#),
    ValueHabit(of: "verticalAlignment", #""middle""#, #""center""#),
    ValueHabit(of: "gradientType", #""linear""#, #""axial""#),
    ValueHabit(
      of: "contentsGravity", #""scaleAspectFit|aspectFit|contain|fit""#, #""resizeAspect""#),
    ValueHabit(
      of: "contentsGravity", #""scaleAspectFill|aspectFill|cover""#, #""resizeAspectFill""#),
    ValueHabit(of: "contentsGravity", #""scaleToFill""#, #""resize""#),
  ]
}
