// What code asks of the device that it runs on. It is an iPhone that nobody touches.

public final class UIScreen: NSObject {
  public static let main = UIScreen()

  public let bounds = CGRect(x: 0, y: 0, width: 375, height: 667)
  public let scale: CGFloat = 2
  public let nativeScale: CGFloat = 2
  public let maximumFramesPerSecond = 60
}

public enum UIUserInterfaceIdiom { case unspecified, phone, pad, tv, mac }
public enum UIUserInterfaceLayoutDirection { case leftToRight, rightToLeft }
public enum UIStatusBarStyle { case `default`, lightContent, darkContent }

public final class UIDevice: NSObject {
  public static let current = UIDevice()
  public static let orientationDidChangeNotification = Notification.Name("orientationDidChange")

  public let userInterfaceIdiom = UIUserInterfaceIdiom.phone
}

public enum UIUserInterfaceStyle { case unspecified, light, dark }

public final class UITraitCollection: NSObject {
  public static var current: UITraitCollection { UITraitCollection() }

  public let userInterfaceStyle: UIUserInterfaceStyle =
    RecordingSession.current.isDark ? .dark : .light
  public let displayScale = UIScreen.main.scale

  public func hasDifferentColorAppearance(comparedTo other: UITraitCollection?) -> Bool { false }
}

public final class UIApplication: NSObject {
  public static let shared = UIApplication()
  public static let didBecomeActiveNotification = Notification.Name("didBecomeActive")
  public static let willResignActiveNotification = Notification.Name("willResignActive")
  public static let didEnterBackgroundNotification = Notification.Name("didEnterBackground")
  public static let willEnterForegroundNotification = Notification.Name("willEnterForeground")

  public let userInterfaceLayoutDirection = UIUserInterfaceLayoutDirection.leftToRight
  public var keyWindow: UIWindow? { RecordingSession.current.window }
}

public enum UIAccessibility {
  public static let isReduceMotionEnabled = false
  public static let isVoiceOverRunning = false
  public static let reduceMotionStatusDidChangeNotification = Notification.Name(
    "reduceMotionStatusDidChange")
}

public struct UIAccessibilityTraits: OptionSet {
  public static let none: Self = []
  public static let button = Self(rawValue: 1)
  public static let image = Self(rawValue: 2)
  public static let selected = Self(rawValue: 4)
  public static let updatesFrequently = Self(rawValue: 8)
  public static let staticText = Self(rawValue: 16)
  public static let notEnabled = Self(rawValue: 32)
  public static let adjustable = Self(rawValue: 64)
  public static let header = Self(rawValue: 128)

  public let rawValue: UInt64
  public init(rawValue: UInt64) { self.rawValue = rawValue }
}

public final class UIImpactFeedbackGenerator: NSObject {
  public enum FeedbackStyle { case light, medium, heavy, soft, rigid }

  public init(style: FeedbackStyle = .medium) {}
  public func prepare() {}
  public func impactOccurred() {}
}

public final class UISelectionFeedbackGenerator: NSObject {
  public func prepare() {}
  public func selectionChanged() {}
}

public final class UINotificationFeedbackGenerator: NSObject {
  public enum FeedbackType { case success, warning, error }

  public func prepare() {}
  public func notificationOccurred(_ type: FeedbackType) {}
}

public protocol UIViewControllerTransitioningDelegate: NSObjectProtocol {}
