import Posix

/// A line on the terminal that appears once work has taken half a second.
final class ProgressBar: Sendable {
  private let state = Monitor((nextDraw: monotonicSeconds() + 0.5, isShown: false))

  func show(_ title: String, fraction: Double) {
    state.update { state in
      guard case let now = monotonicSeconds(), now >= state.nextDraw else { return }
      state.nextDraw = now + 0.1
      state.isShown = true
      // A line that wraps could not be redrawn, so it is kept inside the terminal.
      let decoration = " [] 100% ".count
      let room = max(2, (File.standardError.terminalWidth ?? 80) - decoration)
      let name = title.printable.suffix(room / 2)
      let length = min(40, room - name.count)
      let done = Int(fraction * Double(length))
      let bar = String(repeating: "=", count: done) + String(repeating: " ", count: length - done)
      Console.message("\r\(name) [\(bar)] \(Int(fraction * 100))%\u{1B}[K", terminator: "")
    }
  }

  /// Makes room for a message, until it is next drawn.
  func hide() {
    state.update { state in
      if state.isShown { Console.message("\r\u{1B}[K", terminator: "") }
      state.isShown = false
    }
  }

  /// Removes the bar for good.
  func erase() {
    state.update { $0.nextDraw = .infinity }
    hide()
  }
}
