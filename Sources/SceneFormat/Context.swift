import Assets
import Diagnostics
import Expressions

/// Where a value stands. Every value carries one, so they share it and a change makes a new one.
final class Context {
  let reading: Reading
  let source: SourceFile
  /// Finds the files that it names.
  let assets: AssetStore
  /// What its expressions can name.
  let names: Names?
  /// The layer whose state it is in, if that changes another.
  let author: Names?
  /// What they read, if not the values at the start.
  let scope: Scope?
  /// How reading got here, the nearest first.
  let notes: [SourceFile.Note]
  /// The styles and components that it is inside.
  let definitions: [String]

  init(
    _ reading: Reading, source: SourceFile, assets: AssetStore, names: Names? = nil,
    author: Names? = nil, scope: Scope? = nil, notes: [SourceFile.Note] = [],
    definitions: [String] = []
  ) {
    (self.reading, self.source, self.assets) = (reading, source, assets)
    (self.names, self.author, self.scope) = (names, author, scope)
    (self.notes, self.definitions) = (notes, definitions)
  }

  func seen(from names: Names, scope: Scope?) -> Context {
    Context(
      reading, source: source, assets: assets, names: names, author: author, scope: scope,
      notes: notes, definitions: definitions)
  }

  /// A copy in which whatever is given takes the place of its own.
  func with(
    source: SourceFile? = nil, assets: AssetStore? = nil, names: Names? = nil,
    author: Names? = nil, notes: [SourceFile.Note]? = nil,
    definitions: [String]? = nil
  ) -> Context {
    Context(
      reading, source: source ?? self.source, assets: assets ?? self.assets,
      names: names ?? self.names, author: author ?? self.author, scope: scope,
      notes: notes ?? self.notes, definitions: definitions ?? self.definitions)
  }
}
