/// The two ends of a playground that the command has compiled. It puts calls to them around the user's code.
///
/// The program talks to the command through a socket, in lines of JSON. It asks the questions of `RendererClient` and sends its
/// messages. Then comes an empty line, and the scene. Its arguments are the appearance and, if one is wanted, the duration.
public enum PlaygroundProgram {
  private static let socket: Int32 = 3
  private static let answers = fdopen(socket, "r")

  public static func begin(objectiveCProperties: [String: [String]]) {
    let arguments = CommandLine.arguments.dropFirst()
    let session = RecordingSession.current
    session.isDark = arguments.first == "dark"
    session.duration = arguments.dropFirst().first.flatMap { Double($0) }
    session.objectiveCProperties = objectiveCProperties
    session.renderer = RendererClient(answer: ask)
    session.onMessage = { send(JSON.object([$0.severity.rawValue: .string($0.text)]).text) }
    setvbuf(stdout, nil, _IOLBF, 0)
    Foundation.Thread.detachNewThread(exitWhenCommandEnds)
  }

  public static func end() -> Never {
    let scene = RecordingSession.current.finish()
    fflush(stdout)
    send("")
    send(scene ?? "")
    _exit(0)
  }

  private static func send(_ line: String) {
    FileHandle(fileDescriptor: socket).write(Data((line + "\n").utf8))
  }

  private static func ask(_ question: String) -> String {
    send(question)
    var line: UnsafeMutablePointer<CChar>?
    var capacity = 0
    guard let answers, getline(&line, &capacity, answers) > 0, let line else { _exit(1) }
    defer { free(line) }
    return String(cString: line)
  }

  /// Otherwise an endless loop would outlive a command that was killed.
  @Sendable private static func exitWhenCommandEnds() {
    var request = pollfd(fd: socket, events: Int16(POLLHUP), revents: 0)
    while poll(&request, 1, -1) < 0 {}
    _exit(1)
  }
}
