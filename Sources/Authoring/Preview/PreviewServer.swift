import AnimRenderKit
import Batches
import Errors
import Layers
import PortableMath
import Posix

/// Serves the preview page, and readings and frames of one scene. No path of a request names a file.
package final class PreviewServer: Sendable {
  private let listener: Listener
  private let path: String
  private let recipe: Recipe
  /// The latest good ones and the latest bad ones, so that a page's last good picture outlasts errors.
  private let takes = Monitor([Take]())

  package init(scene path: String, recipe: Recipe, port: Int) throws(Failure) {
    (listener, self.path, self.recipe) = (try Listener(port: port), path, recipe)
  }

  package var address: String { "http://127.0.0.1:\(listener.port)/" }

  package func run() -> Never {
    while true {
      guard let connection = listener.next() else { continue }
      Thread { [self] in
        (Request(from: connection).map { answer($0, on: connection) } ?? .refusal("400 Bad Request"))?
          .send(on: connection)
      }?.detach()
    }
  }

  /// Nil if the caller has gone.
  private func answer(_ request: Request, on connection: Connection) -> Response? {
    // Another site could point its own name at this address, or have a browser call it. The port is
    // not compared, since a tunnel may change it.
    let host = request.headers["host"]?.prefix { $0 != ":" }
    let isOwn =
      request.path == "/"
      || ["same-origin", "none", nil].contains(request.headers["sec-fetch-site"])
    guard host == "127.0.0.1" || host == "localhost", isOwn else {
      return .refusal("403 Forbidden")
    }
    guard request.method == "GET" else { return .refusal("405 Method Not Allowed") }
    switch request.path {
    case "/": return Response(type: "text/html; charset=utf-8", body: Array(PreviewPage.html.utf8))
    case "/page.js":
      return Response(type: "text/javascript; charset=utf-8", body: Array(PreviewPage.script.utf8))
    case "/scene":
      // A page asks for the take after its own, and is answered when a file is saved.
      if let earlier = take(request["after"]) {
        while !earlier.isOutdated {
          if connection.stirs(withinMilliseconds: 10) { return nil }
        }
        // An editor empties a file before it fills it.
        if connection.stirs(withinMilliseconds: 5) { return nil }
      }
      return Response(type: "application/json", body: Array(newTake(for: request).json.text.utf8))
    case "/frame":
      guard let time = request["time"].flatMap(Double.init(decimal:)) else {
        return .refusal("400 Bad Request")
      }
      return take(request["take"])?.frame(at: time).map {
        Response(type: "application/octet-stream", body: $0)
      }
        ?? .refusal("410 Gone")
    default: return .refusal("404 Not Found")
    }
  }

  private func take(_ id: String?) -> Take? { takes.update { $0.first { $0.id == id } } }

  private func newTake(for request: Request) -> Take {
    var recipe = recipe
    recipe.overrides.appearance =
      request["appearance"].flatMap(Appearance.init) ?? recipe.overrides.appearance
    let params = request.query.filter { $0.name.hasPrefix("params.") }.map {
      (String($0.name.dropFirst(7)), $0.value)
    }
    let take = Take(of: path, recipe: recipe, params: params)
    takes.update { takes in
      takes.append(take)
      if takes.count(where: { $0.isGood == take.isGood }) > 6,
        let oldest = takes.firstIndex(where: { $0.isGood == take.isGood })
      {
        takes.remove(at: oldest)
      }
    }
    return take
  }
}
