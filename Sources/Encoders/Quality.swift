/// The one setting that trades size against fidelity, from 1 to 100.
package enum Quality {
  package static var standard: Int { 80 }
  package static var range: ClosedRange<Int> { 1...100 }
}
