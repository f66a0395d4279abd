import Diagnostics
import Geometry
import Locales

/// What expressions can read of one layer at one time, and of the layers around it.
package final class Scope: Sendable {
  package let size: Point
  package let cornerRadius: Double
  package let params: [Datum]
  /// For `format`.
  package let locale: LocaleTag?
  package let parent: Scope?

  package init(
    size: Point, cornerRadius: Double = 0, params: [Datum] = [], locale: LocaleTag? = nil,
    parent: Scope? = nil
  ) {
    self.locale = locale
    self.size = size
    self.cornerRadius = cornerRadius
    self.params = params
    self.parent = parent
  }

  /// What lies around the scene.
  package static let nowhere = Scope(size: .zero)

  package subscript(reference: Reference) -> Datum? {
    var scope: Scope? = self
    for _ in 0..<reference.levelsUp { scope = scope?.parent }
    guard let scope else { return nil }
    switch reference.variable {
    case .width: return .number(scope.size.x)
    case .height: return .number(scope.size.y)
    case .cornerRadius: return .number(scope.cornerRadius)
    case .param(let slot): return slot < scope.params.count ? scope.params[slot] : nil
    }
  }
}

package enum Variable: Hashable, Sendable {
  case width, height, cornerRadius
  case param(Int)
}

/// A name, resolved when the scene is read.
package struct Reference: Hashable, Sendable {
  package let variable: Variable
  /// 0 is the layer itself, and 1 its parent.
  package let levelsUp: Int

  package init(_ variable: Variable, levelsUp: Int) {
    self.variable = variable
    self.levelsUp = levelsUp
  }
}
