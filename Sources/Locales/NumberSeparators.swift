import CLibraries
import Errors
import Libraries
import Posix

/// What stands before the decimals of a number, and between its thousands.
package struct NumberSeparators: Sendable {
  private static let icu = SharedLibrary.icuFormatting.load(
    for: "formatting a number for a locale", with: icu_formatting_bind)
  private static let known = Monitor([LocaleTag: NumberSeparators]())

  package private(set) var decimal: Character = "."
  package private(set) var grouping: Character = ","

  /// Without a locale, they are a point and a comma.
  package init(of locale: LocaleTag?) throws(Failure) {
    guard let locale else { return }
    if let found = Self.known.update({ $0[locale] }) {
      self = found
      return
    }
    let icu = try Self.icu.get()
    let name = locale.icuName + "@numbers=latn"
    guard let decimal = Unicode.Scalar(icu.separator(name, true)), decimal != "\0",
      let grouping = Unicode.Scalar(icu.separator(name, false))
    else { throw Failure("ICU has no number format for the locale \(locale.name)") }
    self.decimal = Character(decimal)
    self.grouping = Character(grouping)
    Self.known.update { [self] in $0[locale] = self }
  }
}
