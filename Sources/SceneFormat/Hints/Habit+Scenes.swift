/// The habits of a scene's own keys, and of its steps, cells and sounds.
extension Habit {
  package static let ofScenes: [Habit] = [
    Habit(#""width|w": $width, "height|h": $height"#, #""size": [$width, $height]"#),
    Habit(
      #""size|canvas|viewport|dimensions": {"width|w": $width, "height|h": $height}"#,
      #""size": [$width, $height]"#),
    Habit(#""canvas|viewport|settings|config": $object"#, #""*": $object"#),
    Habit("backgroundColor|bg|bgColor", means: "background"),
    Habit(#""background": $constant"#, #""background": $constant"#),
    Habit(#""background": $channels"#, #""background": $channels"#),
    Habit(#""background": "none""#, #""background": "clear""#),
    Habit("frameRate|fr", means: "fps"),
    Habit("children|sublayers|subviews|views|elements|objects|shapes", means: "layers"),
    Habit("steps", means: "timeline"),
    Habit(
      "taps|gestures|interactions",
      advice: #"write steps, as in "timeline": [{"at": 0.5, "tap": "button"}]"#),
    Habit("name|nm", means: "title"),
    Habit("colorScheme|theme", means: "appearance"),
    Habit("lang|language", means: "locale"),
    Habit(#""loop|repeat": "infinite|forever""#, #""loop": true"#),
    Habit("repeat", means: "loop"),
    Habit("animations|keyframes", advice: #"put each animation in the "animations" of its layer"#),
  ]

  package static let ofSteps =
    [
      Habit(#""time|t|start|startTime|beginTime": $time"#, #""at": $time"#),
      Habit(#""wait|sleep": $time"#, #""delay": $time"#),
      Habit("name", means: "id"),
      Habit("click|press", means: "tap"),
      Habit(
        "layer|target",
        advice: #"a verb names its layer, as in "tap": "dot" or "set": {"dot": {"opacity": 0}}"#),
    ] + ofTimings

  package static let ofActions = ofTimings

  package static let ofCells: [Habit] = [
    Habit("id", means: "name"),
    Habit("rate", means: "birthRate"),
    Habit("life|lifespan", means: "lifetime"),
    Habit("speed", means: "velocity"),
    Habit("gravity", means: "yAcceleration"),
    Habit(#""spread": $angle"#, #""emissionRange": $angle"#),
  ]

  package static let ofSounds: [Habit] = [
    Habit("src|source|file|url", means: "contents"),
    Habit(#""delay|at|startTime": $time"#, #""beginTime": $time"#),
  ]
}
