import Posix

/// Memory for a pixel loop, which is freed with this object. Only the pages that are touched take up room.
final class ZeroedBuffer<Element> {
  let start: UnsafeMutablePointer<Element>

  init(zeroed count: Int) {
    start = calloc(count, MemoryLayout<Element>.stride).bindMemory(
      to: Element.self, capacity: count)
  }

  deinit { free(start) }
}
