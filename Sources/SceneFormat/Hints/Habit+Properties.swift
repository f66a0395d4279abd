/// The habits of properties, on a layer, in `set` and as the key path of an animation. Where several have
/// the same pattern, the layer's type chooses among them.
extension Habit {
  static let ofProperties = geometry + paint + effects + text + contents

  /// A layer that draws nothing but its background and its border.
  private static let isBox = Condition.isLayer([.layer, .stack])

  private static let geometry: [Habit] = [
    Habit("width|w|frame.width|bounds.width", means: "size.width"),
    Habit("height|h|frame.height|bounds.height", means: "size.height"),
    Habit("center|pos|transform.position", means: "position"),
    Habit("cx|centerX|center.x", means: "position.x"),
    Habit("cy|centerY|center.y", means: "position.y"),
    Habit("anchor|transformOrigin|pivot|transform.anchorPoint", means: "anchorPoint"),
    Habit("zIndex|z|position.z", means: "zPosition"),
    Habit(
      #""rotation|rotate|rotationEffect|angle|rotateZ|transform.rotate": $angle"#,
      #""transform.rotation": $angle"#),
    Habit(#""rotateX|rotationX": $angle"#, #""transform.rotation.x": $angle"#),
    Habit(#""rotateY|rotationY": $angle"#, #""transform.rotation.y": $angle"#),
    Habit(#""scale|scaleEffect": $scale"#, #""transform.scale": $scale"#),
    Habit(#""scale|scaleEffect": $scalePair"#, #""transform": {"scale": $scalePair}"#),
    Habit(#""scaleX|scale.x|transform.scaleX": $scale"#, #""transform.scale.x": $scale"#),
    Habit(#""scaleY|scale.y|transform.scaleY": $scale"#, #""transform.scale.y": $scale"#),
    Habit("offset|translate|translation|transform.translate", means: "transform.translation"),
    Habit(
      "translateX|translationX|offsetX|offset.x|transform.translateX",
      means: "transform.translation.x"),
    Habit(
      "translateY|translationY|offsetY|offset.y|transform.translateY",
      means: "transform.translation.y"),
    Habit("borderRadius|border.radius", means: "cornerRadius"),
    Habit(
      "radius|rx", means: "cornerRadius", if: .isLayer([.layer, .stack, .gradient, .image, .text])),
    Habit("clipsToBounds|clipped|clip", means: "masksToBounds"),
    Habit(#""overflow": "hidden|clip""#, #""masksToBounds": true"#),
    Habit("gap", means: "spacing"),
    Habit("direction|flexDirection|orientation", means: "axis"),
    Habit("alignItems|align", means: "alignment"),
    Habit("justifyContent|justify", means: "distribution"),
  ]

  private static let paint: [Habit] = [
    Habit("alpha|transform.opacity", means: "opacity"),
    Habit(#""visible|isVisible": $negated"#, #""hidden": $negated"#),
    Habit(#""display|visibility": "none|hidden""#, #""hidden": true"#),
    Habit(
      "color|colour|textColor|fontColor|fill|fillColor|foregroundStyle|foreground",
      means: "foregroundColor"),
    Habit("color|colour|fill|fill.color|foregroundColor|foregroundStyle", means: "fillColor"),
    Habit("color|colour|tint|foregroundColor|foregroundStyle", means: "tintColor"),
    Habit("color|colour|fill|fillColor", means: "backgroundColor", if: isBox),
    Habit("background|bg|bgColor", means: "backgroundColor"),
    Habit(#""gradient": $object"#, #""fillGradient": $object"#),
    Habit(
      #""gradient.type": "radial""#,
      #""gradientType": "radial", "startPoint?": [0.5, 0.5], "endPoint?": [1, 1]"#),
    Habit("gradient.type", means: "gradientType"),
    Habit("gradient.colors", means: "colors"),
    Habit("gradient.locations", means: "locations"),
    Habit("gradient.startPoint|gradient.start", means: "startPoint"),
    Habit("gradient.endPoint|gradient.end", means: "endPoint"),
    Habit(#""stroke": $object"#, #""stroke.*": $object"#, if: .isLayer([.shape, .layer, .stack])),
    Habit(#""stroke|stroke.color": $value"#, #""strokeColor": $value, "fillColor?": null"#),
    Habit("strokeWidth|stroke.width|stroke.lineWidth", means: "lineWidth"),
    Habit(
      #""stroke|stroke.color|strokeColor": $value"#, #""borderColor": $value, "borderWidth?": 1"#,
      if: isBox),
    Habit("strokeWidth|stroke.width|stroke.lineWidth|lineWidth", means: "borderWidth", if: isBox),
    Habit("strokeLinecap|stroke.lineCap|stroke.cap", means: "lineCap"),
    Habit("strokeLinejoin|stroke.lineJoin|stroke.join", means: "lineJoin"),
    Habit("strokeDasharray|dash|lineDash|stroke.dash", means: "lineDashPattern"),
    Habit("strokeDashoffset|dashPhase", means: "lineDashPhase"),
    Habit(#""trimStart|trim.from|trim.start|trimPath.start": $share"#, #""strokeStart": $share"#),
    Habit(
      #""trimEnd|trim|trim.to|trim.end|trimPath.end|pathLength": $share"#, #""strokeEnd": $share"#),
    Habit(
      #""trim": {"from|start": $value, "to|end": $share}"#,
      #""strokeStart": $value, "strokeEnd": $share"#),
    Habit("d", means: "path"),
    Habit(#""points": $points"#, #""path": $points"#),
    Habit(#""border": $cssBorder"#, #""border.*": $cssBorder"#),
    Habit(#""border": $object"#, #""border.*": $object, "borderWidth?": 1"#),
    Habit("border.color", means: "borderColor"),
    Habit("border.width", means: "borderWidth"),
  ]

  private static let effects: [Habit] = [
    Habit(#""shadow|boxShadow|textShadow|dropShadow": $cssShadow"#, #""shadow.*": $cssShadow"#),
    Habit(
      #""shadow|boxShadow|textShadow|dropShadow": $object"#,
      #""shadow.*": $object, "shadowOpacity?": 0.33, "shadowOffset?": [0, 0]"#),
    Habit(#""shadow": true"#, #""shadowOpacity": 0.33, "shadowOffset?": [0, 2]"#),
    Habit(#""shadow.color": $value"#, #""shadowColor": $value, "shadowOpacity?": 1"#),
    Habit(
      #""shadow.blur|shadowBlur": $halved"#, #""shadowRadius": $halved"#,
      note: "the radius is half of CSS's blur"),
    Habit(
      #""shadow.x|shadow.offsetX|shadowOffsetX": $x, "shadow.y|shadow.offsetY|shadowOffsetY": $y"#,
      #""shadowOffset": [$x, $y]"#),
    Habit(#""shadow.x|shadow.offsetX|shadowOffsetX": $x"#, #""shadowOffset": [$x, 0]"#),
    Habit(#""shadow.y|shadow.offsetY|shadowOffsetY": $y"#, #""shadowOffset": [0, $y]"#),
    Habit("shadow.spread|shadowSpread", advice: "a shadow has no spread"),
    Habit("shadow.offset", means: "shadowOffset"),
    Habit("shadow.radius", means: "shadowRadius"),
    Habit("shadow.opacity", means: "shadowOpacity"),
    Habit(#""filter": $cssBlur"#, #""blur": $cssBlur"#),
    Habit(#""backdropFilter": $cssBlur"#, #""backdropBlur": $cssBlur"#),
    Habit("blurRadius", means: "blur"),
    Habit("mixBlendMode|compositingFilter", means: "blendMode"),
  ]

  private static let text: [Habit] = [
    Habit("text|content|label|value", means: "string"),
    Habit(#""font": $object"#, #""font.*": $object"#, if: .isLayer([.text])),
    Habit("fontFamily|fontName|font.family|font.name", means: "font"),
    Habit(#""font.design|fontDesign": "monospaced""#, #""font": "monospace""#),
    Habit(
      #""font.design|fontDesign": "default|rounded""#, "", note: "the system font has one design"),
    Habit("font.size|textSize", means: "fontSize"),
    Habit("font.weight|weight", means: "fontWeight"),
    Habit(#""bold": true"#, #""fontWeight": "bold""#),
    Habit(#""fontStyle": "italic""#, #""italic": true"#),
    Habit(#""textDecoration": "underline""#, #""underline": true"#),
    Habit(#""textDecoration": "line-through""#, #""strikethrough": true"#),
    Habit(
      "textAlign|textAlignment|multilineTextAlignment|align|alignment|justification",
      means: "alignmentMode"),
    Habit("verticalAlign", means: "verticalAlignment"),
    Habit("letterSpacing|tracking|kerning", means: "kern"),
    Habit(#""numberOfLines|lineLimit": 1"#, #""truncationMode": "end""#),
    Habit(#""numberOfLines": 0"#, #""wrapped": true"#),
    Habit("wrap|multiline", means: "wrapped"),
    Habit(#""textOverflow": "ellipsis""#, #""truncationMode": "end""#),
    Habit(#""adjustsFontSizeToFitWidth": true"#, #""minimumScaleFactor": 0.5"#),
    Habit(#""adjustsFontSizeToFitWidth": true"#, ""),
    Habit("lang|language", means: "locale"),
  ]

  private static let contents: [Habit] = [
    Habit("src|source|image|url|href|file", means: "contents"),
    Habit(
      "systemName|systemImage|symbol",
      advice:
        #"SF Symbols are not included; export the symbol as an SVG file, and name that in "contents""#
    ),
    Habit("contentMode|objectFit", means: "contentsGravity"),
    Habit("count|copies", means: "instanceCount"),
  ]
}
