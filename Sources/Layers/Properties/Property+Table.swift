import Assets
import Geometry
import Timing

extension Property {
  /// The one declaration of each layer property. Reading, key paths, animation, suggestions and the
  /// reference table all come from here.
  package static let table: [Property] = [
    row("frame", \.frame, "Size and position together, through `anchorPoint`."),
    row("size", \.bounds.size, as: .size, "The size of `bounds`."),
    row("bounds", \.bounds, "The layer's own coordinates; its origin scrolls the contents."),
    row("padding", \.layout.padding, "Insets its contents, and the sublayers that it lays out."),
    row("minWidth", \.layout.minSize.x, "The smallest width of a layer that fits or fills."),
    row(
      "maxWidth", \.layout.maxSize.x,
      "The largest width of a layer that fits or fills. Text wraps there."),
    row("minHeight", \.layout.minSize.y, "The smallest height of a layer that fits or fills."),
    row("maxHeight", \.layout.maxSize.y, "The largest height of a layer that fits or fills."),
    row("alignSelf", \.layout.alignSelf, "Takes the place of the `alignment` of its stack."),
    row(
      "locale", \.text.locale, "The language of the layer and of all inside it.", animatable: false),
    row("position", \.position, "Where the anchor lies in the parent."),
    row("anchorPoint", \.anchorPoint, "The pivot, as a share of the size."),
    row("anchorPointZ", \.anchorPointZ, "The pivot's depth, in points."),
    row("zPosition", \.zPosition, "Towards the viewer. Siblings are painted from far to near."),
    row("transform", \.transform, "Applied about the anchor."),
    row("sublayerTransform", \.sublayerTransform, "Applied to the sublayers, about the anchor."),
    row("doubleSided", \.isDoubleSided, "Whether it shows from behind.", alias: "isDoubleSided"),
    row("opacity", \.opacity, "Fades the layer and its sublayers as one picture."),
    row("hidden", \.isHidden, "Hides the layer and its sublayers.", alias: "isHidden"),
    row("backgroundColor", \.backgroundColor, "Fills the bounds."),
    row("cornerRadius", \.cornerRadius, "Rounds the background, the border and the clip."),
    row("cornerCurve", \.cornerCurve, "Arcs, or Apple's smooth corners."),
    row("maskedCorners", \.maskedCorners, "The corners that are rounded, such as `topLeft`."),
    row("borderWidth", \.borderWidth, "The border lies inside the bounds, above the sublayers."),
    row("borderColor", \.borderColor, "The border's colour."),
    row("shadowColor", \.shadow.color, "The shadow's colour."),
    row("shadowOpacity", \.shadow.opacity, "Above 0, there is a shadow."),
    row(
      "shadowOffset", \.shadow.offset, as: .size,
      "How far the shadow is shifted. The default is upward."),
    row("shadowRadius", \.shadow.radius, "The blur's σ, which is half of CSS's length."),
    row("shadowPath", \.shadow.path, "Casts the shadow in place of the silhouette."),
    row("masksToBounds", \.masksToBounds, "Clips all that it draws to the bounds, its shadow too."),
    row("blendMode", \.blendMode, "How it mixes with what is behind it."),
    row("blur", \.blur, "Blurs the finished layer by this σ."),
    row("backdropBlur", \.backdropBlur, "Blurs what is behind the bounds by this σ."),
    row(
      "beginTime", \.clock.beginTime, as: .time, "When the layer appears and its clock starts.",
      animatable: false),
    row("speed", \.clock.speed, "How fast the layer's clock runs.", animatable: false),
    row(
      "timeOffset", \.clock.timeOffset, as: .time, "Added to the layer's clock.", animatable: false),

    row(
      "axis", \.layout.axis, "The direction in which the children follow one another.", of: .stack),
    row("spacing", \.layout.spacing, "Between each child and the next.", of: .stack),
    row("alignment", \.layout.alignment, "Where the children lie across the axis.", of: .stack),
    row(
      "distribution", \.layout.distribution, "Where the children lie along the axis.", of: .stack),

    row("path", \.path, "The outline, in the layer's coordinates.", of: .shape),
    row("fillColor", \.fillColor, "Fills the path.", of: .shape),
    row("fillGradient", \.fillGradient, "Takes the place of `fillColor`.", of: .shape),
    row("fillRule", \.fillRule, "Which regions are inside.", of: .shape),
    row("strokeColor", \.strokeColor, "Strokes the path, over the fill.", of: .shape),
    row("strokeGradient", \.strokeGradient, "Takes the place of `strokeColor`.", of: .shape),
    row("lineWidth", \.stroke.width, "The stroke's width, centred on the path.", of: .shape),
    row("lineCap", \.stroke.cap, "The ends of strokes and dashes.", of: .shape),
    row("lineJoin", \.stroke.join, "The stroke's corners.", of: .shape),
    row(
      "miterLimit", \.stroke.miterLimit, "A miter longer than this many widths is bevelled.",
      of: .shape),
    row("lineDashPattern", \.stroke.dashPattern, "Lengths drawn and skipped in turn.", of: .shape),
    row(
      "lineDashPhase", \.stroke.dashPhase, "How far into the pattern the line starts.", of: .shape),
    row(
      "strokeStart", \.stroke.start, "Where the stroke starts, as a share of the length.",
      of: .shape),
    row("strokeEnd", \.stroke.end, "Where the stroke ends, as a share of the length.", of: .shape),

    row("gradientType", \.gradient.kind, "Along a line, outward or around.", of: .gradient),
    row("colors", \.gradient.colors, "Blended with straight alpha.", of: .gradient),
    row(
      "locations", \.gradient.locations, "One for each colour; without them, evenly spaced.",
      of: .gradient),
    row(
      "startPoint", \.gradient.start, "Location 0, in the unit square of the bounds.", of: .gradient
    ),
    row("endPoint", \.gradient.end, "Location 1, or the edge of a radial gradient.", of: .gradient),

    row("string", \.text.content, "The text, or a list of runs.", of: .text),
    row("font", \.text.font, "`system`, `monospace`, an installed font or a file.", of: .text),
    row("fontSize", \.text.size, "In points.", of: .text),
    row(
      "fontWeight", \.text.weight, as: .weight, "From 1 to 1000, or a name such as `semibold`.",
      of: .text),
    row("italic", \.text.isItalic, "A font without italics is slanted.", of: .text),
    row("underline", \.text.isUnderlined, "In the text's colour.", of: .text),
    row("strikethrough", \.text.isStruckThrough, "In the text's colour.", of: .text),
    row("foregroundColor", \.foregroundColor, "The text's colour.", of: .text),
    row(
      "alignmentMode", \.text.alignment,
      "`natural` follows the locale, or else each paragraph's direction.", of: .text),
    row(
      "verticalAlignment", \.text.verticalAlignment, "Where the lines lie in the bounds.", of: .text
    ),
    row("wrapped", \.text.isWrapped, "Breaks lines at the width.", of: .text, alias: "isWrapped"),
    row(
      "truncationMode", \.text.truncation, "Where an ellipsis stands for what does not fit.",
      of: .text),
    row(
      "minimumScaleFactor", \.text.minimumScale,
      "The text shrinks until it fits, down to this share.",
      of: .text),
    row(
      "visibleCharacters", \.visibleCharacters, "How many are drawn. The others keep their room.",
      of: .text),
    row("lineHeight", \.text.lineHeight, "In points; 0 is the font's own.", of: .text),
    row("kern", \.text.kern, "Points added after each character.", of: .text),
    row("monospacedDigits", \.text.hasMonospacedDigits, "Gives all digits one width.", of: .text),

    row("contents", \.image.contents, "A PNG, JPEG, WebP or SVG file, or a data URI.", of: .image),
    row("contentsGravity", \.image.gravity, "How it is fitted to the bounds.", of: .image),
    row("contentsRect", \.image.rect, "The part that is shown, in its unit square.", of: .image),
    row("contentsCenter", \.image.center, "The part of `contentsRect` that stretches.", of: .image),
    row(
      "contentsScale", \.image.scale, "Its pixels per point, where it is not resized.", of: .image),
    row(
      "tintColor", \.image.tint,
      "The one colour of the whole image, or an SVG file's `currentColor` if it uses that.",
      of: .image),

    row("volume", \.volume, "Multiplies its sound.", of: .video),

    row(
      "instanceCount", \.replication.count, as: .count,
      "Copies of the sublayers, the first included.", of: .replicator),
    row(
      "instanceDelay", \.replication.delay, as: .time,
      "How far each copy's clock lags the one before.", of: .replicator),
    row(
      "instanceTransform", \.replication.transform, "From each copy to the next, about the anchor.",
      of: .replicator),
    row("instanceColor", \.replication.color, "Multiplies the copies' colours.", of: .replicator),
    row(
      "instanceRedOffset", \.replication.colorOffset.x, "Added to red for each copy.",
      of: .replicator),
    row(
      "instanceGreenOffset", \.replication.colorOffset.y, "Added to green for each copy.",
      of: .replicator),
    row(
      "instanceBlueOffset", \.replication.colorOffset.z, "Added to blue for each copy.",
      of: .replicator),
    row(
      "instanceAlphaOffset", \.replication.colorOffset.w, "Added to alpha for each copy.",
      of: .replicator),

    row("emitterPosition", \.emission.position, "The centre of the shape.", of: .emitter),
    row("emitterSize", \.emission.size, as: .size, "A circle's radius is the width.", of: .emitter),
    row("emitterShape", \.emission.shape, "Where particles are born.", of: .emitter),
    row(
      "emitterMode", \.emission.mode, "At its ends or corners, on its edge, or inside it.",
      of: .emitter),
    row(
      "renderMode", \.emission.renderMode, "The newest is on top, except in `oldestLast`.",
      of: .emitter),
    row("seed", \.emission.seed, as: .count, "Chooses the random numbers.", of: .emitter),
    row("birthRate", \.emission.birthRate, "Multiplies each cell's `birthRate`.", of: .emitter),
    row("lifetime", \.emission.lifetime, "Multiplies each cell's `lifetime`.", of: .emitter),
    row("velocity", \.emission.velocity, "Multiplies each cell's `velocity`.", of: .emitter),
    row("scale", \.emission.scale, "Multiplies each cell's `scale`.", of: .emitter),
    row("spin", \.emission.spin, "Multiplies each cell's `spin`.", of: .emitter),
  ]
}
