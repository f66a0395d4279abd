/// Scenes as people guess them who know another tool, and have not read the manual.
enum GuessedScenes {
  static let card = """
    {"width": 320, "height": 200, "background": "#fff", "duration": "2s", "loop": true,
    "layers": [{"type": "rect", "id": "card", "x": 20, "y": 40, "width": 280, "height": 120,
    "color": "#007AFF", "radius": 16, "shadow": {"color": "rgba(0,0,0,0.3)", "blur": 12,
    "offset": [0, 4]}, "children": [{"type": "text", "text": "Hello, world", "fontSize": 24,
    "fontWeight": "bold", "color": "white", "x": 20, "y": 20, "textAlign": "center"},
    {"type": "circle", "radius": 12, "fill": "white", "x": 240, "y": 80,
    "animation": {"property": "scale", "from": 0, "to": 1, "delay": "200ms", "type": "spring",
    "damping": 10, "stiffness": 100}}, {"type": "shape", "path": "M20 90 L40 110 L80 70",
    "stroke": "white", "strokeWidth": 4, "fill": "none", "animations": [{"keyPath": "strokeEnd",
    "fromValue": 0, "toValue": 1, "duration": 0.5, "timingFunction": "easeOut",
    "fillMode": "forwards", "isRemovedOnCompletion": false}]}],
    "animations": [{"property": "opacity", "from": 0, "to": 1, "duration": "300ms",
    "easing": "ease-in-out"}, {"property": "rotation", "from": "-10deg", "to": 0,
    "duration": "600ms", "easing": "cubic-bezier(0.2,0,0,1)", "repeat": "infinite",
    "yoyo": true}, {"property": "y", "keyframes": [{"time": 0, "value": 60}, {"time": 1,
    "value": 40}], "duration": 1}]}]}
    """

  static let assorted = """
    {"size": [100, 100], "layers": [{"width": 50, "height": 50, "color": "red", "shadow": {}},
    {"type": "shape", "fillColor": "none"}, {"type": "text", "font": "Menlo",
    "adjustsFontSizeToFitWidth": true}, {"animations": [{"keyPath": "opacity", "to": 0,
    "mass": 1, "stiffness": 220, "damping": 12, "initialVelocity": 2}, {"keyPath": "y", "to": 0,
    "timing": "spring"}]}]}
    """

  static let uiKit = [
    """
    {"size": [300, 200], "backgroundColor": "systemBackground", "layers": [{"type": "UIView",
    "frame": [20, 50, 160, 100], "backgroundColor": "UIColor.systemIndigo",
    "layer": {"cornerRadius": 12}, "clipsToBounds": true, "alpha": 0.2, "subviews": [{"type":
    "UILabel", "frame": [0, 0, 160, 100], "text": "Saved", "textColor": ".white",
    "textAlignment": "center", "font": {"size": 22, "weight": "bold"}, "numberOfLines": 1}],
    "animations": [{"withDuration": 0.8, "delay": 0.2, "usingSpringWithDamping": 0.6,
    "initialSpringVelocity": 0, "options": ["curveEaseOut"], "animations": {"alpha": 1,
    "center": [200, 100]}}]}]}
    """,
    """
    {"size": {"width": 320, "height": 200}, "backgroundColor": "UIColor.systemBackground",
    "duration": 2, "layers": [{"type": "UIView", "frame": {"x": 20, "y": 20, "width": 280,
    "height": 160}, "backgroundColor": ".systemIndigo", "cornerRadius": 20, "alpha": 0.9,
    "shadowColor": "black", "shadowRadius": 8, "shadowOffset": {"width": 0, "height": 4},
    "subviews": [{"type": "UILabel", "text": "Welcome", "textColor": "white",
    "font": {"size": 28, "weight": "bold"}, "textAlignment": "center", "frame": [0, 30, 280,
    40], "numberOfLines": 1}, {"type": "UIButton", "title": "Continue", "frame": [70, 100, 140,
    40], "backgroundColor": "white", "cornerRadius": 10, "clipsToBounds": true,
    "animations": [{"keyPath": "alpha", "fromValue": 0, "toValue": 1, "duration": 0.5,
    "delay": 0.2, "curve": "curveEaseInOut"}, {"keyPath": "scale", "from": 0.5, "to": 1,
    "duration": 0.6, "usingSpringWithDamping": 0.6, "initialSpringVelocity": 0}]}]}]}
    """,
    """
    {"size": [200, 200], "layers": [{"type": "CAShapeLayer", "path": {"ovalIn": [40, 40, 120,
    120]}, "fillColor": "none", "strokeColor": {"red": 1, "green": 0.2, "blue": 0.3,
    "alpha": 1}, "lineWidth": 10, "lineCap": "kCALineCapRound",
    "animations": [{"type": "CABasicAnimation", "keyPath": "strokeEnd", "fromValue": 0,
    "toValue": 0.75, "duration": 1, "timingFunction": "kCAMediaTimingFunctionEaseOut",
    "fillMode": "kCAFillModeForwards"}, {"keyPath": "transform.rotation.z", "toValue": 360,
    "duration": 2, "repeatCount": ".infinity"}]}, {"type": "CATextLayer", "string": "75%",
    "fontSize": 30, "position": {"x": 100, "y": 100}}]}
    """,
    """
    {"size": [200, 120], "layers": [{"name": "knob", "bounds": [0, 0, 40, 40], "center": [40,
    60], "backgroundColor": [255, 149, 0], "cornerRadius": 20}], "timeline": [{"time": 0.2,
    "duration": 0.5, "curve": "easeInOut", "set": {"knob": {"center": {"x": 160, "y": 60},
    "alpha": 0.5}}}]}
    """,
  ]

  static let swiftUI = [
    """
    {"size": [300, 200], "background": "white", "layers": [{"type": "VStack", "spacing": 12,
    "padding": 16, "alignment": "leading", "background": "blue", "cornerRadius": 16,
    "shadow": {"radius": 8, "y": 4}, "children": [{"type": "Text", "text": "Hello",
    "font": "title", "foregroundStyle": "white", "bold": true}, {"type": "HStack", "spacing": 8,
    "children": [{"type": "Circle", "fill": "yellow", "frame": {"width": 30, "height": 30},
    "animations": [{"keyPath": "scaleEffect", "from": 0.3, "to": 1, "animation": {"spring":
    {"response": 0.5, "dampingFraction": 0.6}}}]}, {"type": "Capsule", "fill": "green",
    "frame": {"width": 80, "height": 30}, "animations": [{"keyPath": "rotationEffect", "to": 20,
    "timing": ".easeInOut(duration: 1)", "repeatForever": true, "autoreverses": true}]}]}]}]}
    """,
    """
    {"width": 320, "height": 200, "layers": [{"type": "VStack", "spacing": 12,
    "children": [{"type": "Circle", "fill": ".blue", "frame": {"width": 60, "height": 60},
    "shadow": {"radius": 6, "y": 3}, "animation": {"property": "scaleEffect", "from": 0.5,
    "to": 1, "type": "spring", "response": 0.5, "dampingFraction": 0.6}}, {"type": "Text",
    "text": "Hello SwiftUI", "font": "title", "bold": true, "foregroundStyle": "primary"},
    {"type": "Capsule", "fill": "green", "frame": {"width": 120, "height": 20}}]}]}
    """,
    """
    {"size": [320, 200], "layers": [{"type": "ZStack", "children": [{"type": "LinearGradient",
    "colors": ["purple", "orange"], "startPoint": "topLeading", "endPoint": "bottomTrailing"},
    {"type": "RoundedRectangle", "cornerRadius": 16, "fill": "Color.white",
    "frame": {"width": 100, "height": 100}, "rotationEffect": 12, "offset": {"x": -60},
    "animation": {"property": "rotationEffect", "from": 0, "to": 12, "duration": 0.5,
    "easing": ".easeInOut", "repeatForever": {"autoreverses": true}}}, {"type": "Circle",
    "frame": {"width": 80, "height": 80}, "stroke": {"color": "white", "lineWidth": 6},
    "trim": {"from": 0, "to": 0.7}, "offset": {"x": 80, "y": 0}}]}]}
    """,
    """
    {"size": [320, 100], "layers": [{"type": "HStack", "padding": {"horizontal": 16,
    "vertical": 10}, "spacing": 8, "background": "systemGray5", "cornerRadius": 20,
    "children": [{"type": "Circle", "size": 16, "foregroundColor": "red"}, {"type": "Text",
    "content": "Recording", "font": "headline"}], "animations": [{"keyPath": "offset.y",
    "from": 40, "to": 0, "timing": "spring", "duration": 0.6}]}]}
    """,
  ]

  static let css = [
    """
    {"width": 300, "height": 200, "backgroundColor": "#111", "layers": [{"left": 20, "top": 70,
    "width": "60px", "height": "60px", "borderRadius": "50%",
    "background": "linear-gradient(90deg, red, orange)",
    "boxShadow": "0 4px 12px rgba(255,255,255,0.5)", "animations": [{"keyframes": [{"transform":
    "translateX(0) rotate(0deg)", "opacity": 0.3}, {"transform": "translateX(100px) rotate(90deg)",
    "opacity": 1, "offset": 0.3}, {"transform": "translateX(200px) rotate(180deg)", "opacity": 1}],
    "duration": 1000, "easing": "cubic-bezier(0.4,0,0.2,1)", "iterations": "Infinity",
    "direction": "alternate", "fill": "forwards"}]}]}
    """,
    """
    {"size": [300, 200], "layers": [{"size": [60, 60], "x": 80, "y": 100,
    "backgroundColor": "tomato", "initial": {"opacity": 0, "scale": 0.5, "y": 40},
    "animate": {"opacity": 1, "scale": 1, "y": 0, "rotate": 45}, "transition": {"type": "spring",
    "stiffness": 260, "damping": 20, "delay": 0.2}}, {"size": [40, 40], "position": [170, 100],
    "backgroundColor": "teal", "animations": [{"to": {"x": "+=80", "rotation": 360}, "duration": 1,
    "ease": "power2.out", "yoyo": true, "repeat": -1}]}]}
    """,
    """
    {"width": "320px", "height": "200px", "background": "#f4f4f8", "duration": 2000,
    "layers": [{"type": "div", "left": "20px", "top": "20px", "width": "280px",
    "height": "160px", "background": "linear-gradient(135deg, #667eea 0%, #764ba2 100%)",
    "border-radius": "16px", "box-shadow": "0 8px 24px rgba(0,0,0,0.3)",
    "children": [{"type": "span", "text": "Sale!", "left": 24, "top": 20, "color": "#fff",
    "font-size": "32px", "font-weight": "700", "font-family": "Helvetica, sans-serif",
    "letter-spacing": "1px"}, {"type": "div", "position": "absolute", "left": 200, "top": 80,
    "width": 50, "height": 50, "border": "3px solid white", "borderRadius": "50%",
    "animation": {"keyframes": {"0%": {"transform": "scale(1)", "opacity": 1},
    "50%": {"transform": "scale(1.3)", "opacity": 0.5}, "100%": {"transform": "scale(1)",
    "opacity": 1}}, "duration": 1000, "iterationCount": "infinite"}}]}]}
    """,
    """
    {"size": [320, 120], "duration": 2, "layers": [{"type": "div", "display": "flex",
    "flexDirection": "row", "gap": "12px", "alignItems": "center",
    "justifyContent": "space-between", "padding": "8px 16px", "width": "100%", "height": 60,
    "backgroundColor": "#222", "children": [{"text": "Left", "color": "white"}, {"width": 30,
    "height": 30, "background": "tomato", "transform": "rotate(45deg)"}, {"text": "Right",
    "color": "white", "fontStyle": "italic"}]}, {"x": 10, "y": 100, "width": 300, "height": 8,
    "color": "green", "animations": [{"property": "width", "from": "0px", "to": "300px",
    "duration": 1500, "delay": 100, "easing": "easeOutCubic", "fill": "forwards"}]}]}
    """,
    """
    {"size": [200, 200], "layers": [{"type": "circle", "cx": 100, "cy": 100, "r": 60,
    "fill": "none", "stroke": "#09f", "stroke-width": 8, "stroke-linecap": "round",
    "stroke-dasharray": [10, 20]}, {"type": "line", "x1": 60, "y1": 100, "x2": 140, "y2": 100,
    "stroke": "black"}, {"type": "rect", "x": 90, "y": 60, "width": 20, "height": 20, "rx": 4,
    "fill": "red", "stroke": "black", "animations": [{"keyframes": [{"offset": 0, "rotate": 0},
    {"offset": 1, "rotate": 45}], "duration": "1s", "direction": "alternate",
    "iterations": 2}]}]}
    """,
  ]

  static let lottie = [
    """
    {"size": [240, 240], "fps": 60, "duration": 1.5, "layers": [{"name": "Ring", "type": "ellipse",
    "size": [160, 160], "position": [120, 120], "strokeColor": "#FFB703", "strokeWidth": 20,
    "animations": [{"keyPath": "scale", "from": 0, "to": 1, "duration": 0.6,
    "timing": "easeOutCubic"}, {"keyPath": "strokeWidth", "to": 0, "duration": 0.6}]}, {"name":
    "Star", "type": "star", "points": 5, "innerRadius": 22, "outerRadius": 50, "position": [120,
    120], "fillColor": "#FB8500", "animations": [{"keyPath": "scale", "from": 0, "to": 1,
    "delay": 0.15, "duration": 0.6, "timing": "easeOutBack"}, {"keyPath": "rotation", "from": -90,
    "to": 0, "delay": 0.15, "duration": 0.6, "timing": "easeOut"}]}]}
    """,
    """
    {"size": [640, 360], "fps": 30, "duration": 3, "backgroundColor": "#101018",
    "layers": [{"name": "Title", "type": "text", "text": "CHAPTER ONE", "font": "Helvetica-Bold",
    "fontSize": 52, "color": "#FFFFFF", "position": [320, 165], "animations": [{"keyPath":
    "tracking", "from": 20, "to": 4, "duration": 1.5, "timing": "easeOutExpo"}, {"keyPath":
    "opacity", "from": 0, "to": 1, "duration": 0.6}]}, {"name": "Rule", "size": [300, 3],
    "position": [320, 210], "backgroundColor": "#FFC533", "animations": [{"keyPath": "scale.x",
    "from": 0, "to": 1, "delay": 0.4, "duration": 0.8, "timing": [0.8, 0, 0.2, 1]}]}]}
    """,
    """
    {"nm": "Bounce", "width": 200, "height": 200, "frameRate": 30, "duration": 2,
    "layers": [{"nm": "ball", "type": "ellipse", "size": [50, 50], "position": [100, 50, 0],
    "fill": [1, 0.3, 0.2, 1], "opacity": 100, "scale": [100, 100], "rotation": 0,
    "animations": [{"property": "position", "keyframes": [{"time": 0, "value": [100, 50],
    "easing": "easeIn"}, {"time": 1, "value": [100, 170], "easing": "easeOut"}, {"time": 2,
    "value": [100, 50]}]}]}]}
    """,
    """
    {"size": [200, 200], "fps": 30, "layers": [{"type": "path", "d": "M40 100 L85 145 L160 60",
    "stroke": {"color": "#34c759", "width": 14, "cap": "round"}, "trimEnd": 100,
    "animations": [{"property": "trimEnd", "from": 0, "to": 100, "duration": 800,
    "ease": "power2.out"}, {"property": "opacity", "from": 0, "to": 100, "duration": 0.2}]}]}
    """,
    """
    {"canvas": {"width": 200, "height": 200, "background": "#111"}, "layers": [{"type": "solid",
    "width": 80, "height": 80, "color": {"r": 80, "g": 160, "b": 255}, "anchor": "center",
    "animations": [{"property": "scale", "keyframes": [{"t": 0, "s": [0, 0]}, {"t": 30,
    "s": [120, 120]}, {"t": 45, "s": [100, 100]}], "duration": 1}, {"property": "rotation",
    "from": 0, "to": 90, "duration": 1, "loop": true}]}]}
    """,
  ]
}
