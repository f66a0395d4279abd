/// Facts about this build.
public enum AnimRender {
  /// The version of the library and the command.
  public static let version = "0.1.0"
}
