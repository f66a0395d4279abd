import Layers

/// One sound of a scene, as it is written.
final class AudioElement: DocumentElement, KeyedElement {
  var contents: Field<String>?
  var beginTime: Field<Double>?
  var timeOffset: Field<Double>?
  var duration: Field<Double>?
  var volume: Field<Double>?
  var fadeIn: Field<Double>?
  var fadeOut: Field<Double>?

  static let list = FieldType<[Field<AudioElement>]>.list(
    "a list of sounds", of: .element(#"an object such as {"contents": "music.m4a"}"#),
    itemLabel: "a sound")

  static let keys = KeyTable<AudioElement>([
    .key(
      "contents", in: \.contents, FieldType(.string), "A sound file, or a video.",
      requiredLike: #""music.m4a""#),
    .key("beginTime", in: \.beginTime, .time, "When it starts, on the scene's clock."),
    .key("timeOffset", in: \.timeOffset, .nonNegativeTime, "How far into the file it starts."),
    .key(
      "duration", in: \.duration, .positiveTime,
      "How long it plays; by default, to the end of the file."),
    .key("volume", in: \.volume, .nonNegativeNumber, "1 is as loud as it was recorded."),
    .key("fadeIn", in: \.fadeIn, .nonNegativeTime, "How long it takes to rise from silence."),
    .key(
      "fadeOut", in: \.fadeOut, .nonNegativeTime, "How long it takes to fall silent at its end."),
  ])

  static var habits: [Habit] { Habit.ofSounds }
}
