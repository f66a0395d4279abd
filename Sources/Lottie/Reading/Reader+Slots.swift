import Assets
import Diagnostics
import JSONSource
import PortableMath

/// Values from outside the file.
extension Reader {
  func overrideSlots() {
    for (id, value, source, assets) in options.slots {
      (givenSizes[id], givenAssets[ObjectIdentifier(source)]) = (
        value.output.text.utf8.count, assets
      )
      let given = Element(json: value, key: id, reader: self, source: source)
      // As in a file's own "slots", the value may be wrapped.
      slots[id] = given["p"].flatMap { $0.isObject ? $0 : nil } ?? given
    }
  }

  func checkSlots() {
    let known = slotNames
    for (id, value, source, _) in options.slots where options.insistsOnSlots && !known.contains(id)
    {
      let advice = known.isEmpty ? "it has none" : Spelling.advice(for: id, among: known)
      source.error(
        at: value.range.lowerBound, "the Lottie file has no slot \(id.quoted); \(advice)")
    }
  }
}

extension JSON {
  func addSlotReferences(to ids: inout Set<String>) {
    switch content {
    case .array(let items):
      for index in items.indices { items[index].addSlotReferences(to: &ids) }
    case .object(let members):
      for member in members {
        switch member.value.content {
        case .string(let id) where member.key == "sid": ids.insert(id)
        case .number(let id) where member.key == "sid": ids.insert(id.shortDescription)
        default: member.value.addSlotReferences(to: &ids)
        }
      }
    default: break
    }
  }
}

extension Element {
  /// Text from outside, read as JSON or as numbers with commas between if it is either.
  var decoded: Element {
    guard case .string(let text) = json.content,
      reader.givenAssets[ObjectIdentifier(source)] != nil,
      afford(Cost.givenText + Cost.givenByte * text.utf8.count)
    else { return self }
    func moved(_ found: JSON) -> JSON {
      let content: JSON.Content =
        switch found.content {
        case .array(let items): .array(items.map(moved))
        case .object(let members):
          .object(
            members.map {
              JSON.Member(key: $0.key, keyOffset: json.range.lowerBound, value: moved($0.value))
            })
        default: found.content
        }
      return JSON(content: content, range: json.range)
    }
    let parsed = [text, "[\(text)]"].lazy.compactMap {
      JSON.parse(SourceFile(name: "", bytes: Array($0.utf8)))
    }.first
    return parsed.map { child(moved($0), key: key) } ?? self
  }
}
