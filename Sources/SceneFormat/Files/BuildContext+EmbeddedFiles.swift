import Assets
import Diagnostics
import Drawing
import Errors
import JSONSource
import Layers
import Media
import SVG
import Timeline
import Timing

extension LayerType {
  /// Whether its `contents` are an `EmbeddedFile`, which is read once and cannot change.
  var showsFile: Bool { self == .lottie || self == .svg || self == .video || self == .scene }
}

extension BuildContext {
  /// The file that the layer in `scope` names.
  /// - Parameter loops: Nil leaves that to the file.
  func embeddedFile(_ field: PropertyField, loops: Bool?) -> EmbeddedFile? {
    guard let scope, let name = value(of: Field(field.source, as: FieldType(.string))) else {
      return nil
    }
    let assets = assets(for: field.source)
    let file: EmbeddedFile?
    do throws(Failure) {
      switch scope.layer.type {
      case .svg:
        guard let image = image(.string(name), at: field.source) else { return nil }
        guard let document = image.svg else {
          throw Failure(#"it is a bitmap; give the layer the type "image""#)
        }
        file = .svg(document)
      case .video:
        let recording = try assets.recording(name)
        let player = builder.player(
          of: recording, at: assets.path(named: name), on: scope.layer.clock)
        file = .recording(player, loops: loops ?? recording.loops)
      case .scene:
        file = try builder.embeddedScene(
          at: assets.file(named: name), assets: assets, params: paramValues(of: scope), depth: depth
        )
        .map { .scene($0, loops: loops ?? ($0.scene.playback.plays == .forever)) }
      default:
        file = try builder.lottieFile(
          at: assets.file(named: name), assets: assets, slots: paramValues(of: scope)
        )
        .map(EmbeddedFile.lottie)
      }
    } catch {
      return fail(at: field, "cannot use \(name.quoted): \(error.message)")
    }
    for slot in (file?.params ?? []).compactMap(scope.slot(ofParam:)) {
      scope.params[slot].isUsed = true
    }
    return file
  }

  /// A layer's params fill the slots or the params that they are named after.
  private func paramValues(of scope: LayerScope) -> [SourceValue] {
    scope.params.compactMap { param in
      param.value.map {
        SourceValue(
          JSON($0, range: param.source.json.range, appearance: builder.appearance),
          label: Label(key: param.name),
          in: SourceOrigin(param.source.origin.file, assets: param.assets, isData: true))
      }
    }
  }
}
