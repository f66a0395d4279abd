import Assets
import Diagnostics
import Expressions
import Layers
import Timeline

/// A layer that is being built, and the names that expressions on it and inside it can use.
final class LayerScope {
  struct Param {
    let name: String
    /// Nil if its expression has failed.
    var value: Datum?
    /// Where its value is written, and in which style or component that is.
    let source: SourceValue
    var use: DefinitionUse?
    /// Finds a file that its value names.
    var assets: AssetStore
    /// Its expression, if it has one.
    var binding: Binding?
    var isUsed = false

    init(_ name: String, value: Datum?, source: SourceValue, assets: AssetStore? = nil) {
      self.name = name
      self.value = value
      self.source = source
      self.assets = assets ?? source.origin.assets
    }
  }

  let layer: LayerBuilder
  let outer: LayerScope?
  /// Whether it is, or is inside, the contents of a particle.
  let isInParticle: Bool
  /// For messages. It is known before the layer has been built.
  var writtenName: String?
  var params: [Param] = []
  /// The `index` and the `item` of a repeat.
  var repeatValues: [Param] = []
  /// The params that are expressions and have yet to be evaluated, in the order of their slots.
  var pendingParams: [(slot: Int, expression: ParsedExpression)] = []
  /// Its own, or else that of the layer around it.
  var locale: Setting?
  /// For a root: what has to wait until the layers in it have been laid out.
  var afterLayout: [() -> Void] = []
  var isLaidOut = false
  /// Whether an animation, a state or a step does so. A scene with errors has no timeline to tell.
  var changesShadowOpacity = false
  var finished: Layer?

  /// - Parameter isParticle: A particle's layer has no parent, though it sees the names around its emitter.
  init(inside outer: LayerScope?, isParticle: Bool = false) {
    layer = LayerBuilder(in: isParticle ? nil : outer?.layer)
    self.outer = outer
    locale = outer?.locale
    isInParticle = isParticle || outer?.isInParticle == true
  }

  /// This scope, the one around it, and so on up to the scene's.
  var outward: some Sequence<LayerScope> { sequence(first: self, next: \.outer) }

  /// The scene's scope, or that of a particle's contents.
  var root: LayerScope { outward.first { $0.layer.parent == nil } ?? self }

  /// Whether the sizes that expressions read here may be unknown until all layers have been built.
  var waitsForLayout: Bool { sequence(first: layer, next: \.parent).contains(where: \.usesLayout) }

  func slot(ofParam name: String) -> Int? { params.indices.first { params[$0].name == name } }
}
