import Diagnostics
import Errors
import PortableMath

/// Adds the sounds of a scene together, as stereo. It holds only the files that can be heard at the moment.
package final class Mixer {
  package static var sampleRate: Int { 48_000 }
  /// Each sound is asked where it is and how loud once in this many samples, which is 5 ms.
  private static var blockLength: Int { 240 }
  /// Outside these speeds a sound is no more than a rumble or a chirp, and is left out.
  private static var audibleSpeeds: ClosedRange<Double> { 1 / 16...16 }

  private let sounds: [Sound]
  private let start: Double
  private let deadline: Deadline
  private var readers: [SoundReader?]
  private var position = 0

  /// - Parameter start: The time of the first sample, on the scene's clock.
  package init(_ sounds: [Sound], from start: Double, deadline: Deadline) {
    self.deadline = deadline
    self.sounds = sounds.filter { Self.audibleSpeeds.contains($0.speed) }
    self.start = start
    readers = self.sounds.map { _ in nil }
  }

  /// The next samples, each with its left and right channel from -1 to 1.
  package func read(count: Int) throws(Failure) -> [SIMD2<Float>] {
    var mix = [SIMD2<Float>](repeating: .zero, count: count)
    for first in stride(from: 0, to: count, by: Self.blockLength) {
      for index in sounds.indices {
        try deadline.check()
        do {
          try add(soundAt: index, to: &mix, in: first..<min(count, first + Self.blockLength))
        } catch {
          throw Failure(
            "cannot use the sound of \(sounds[index].file.name.quoted): \(error.message)",
            reason: error.reason)
        }
      }
    }
    position += count
    return mix.map { $0.clamped(lowerBound: -.one, upperBound: .one) }
  }

  private func add(soundAt index: Int, to mix: inout [SIMD2<Float>], in block: Range<Int>)
    throws(Failure)
  {
    let sound = sounds[index]
    func playhead(atSample sample: Int) -> Sound.Playhead {
      sound.playhead(start + Double(position + sample) / Double(Self.sampleRate))
    }
    let first = playhead(atSample: block.lowerBound)
    let volumes = [first.volume, playhead(atSample: block.upperBound).volume].map {
      Float($0.clamped(to: 0...1e6))
    }
    guard volumes != [0, 0], first.time.isFinite, first.time < sound.file.duration else {
      readers[index] = nil
      return
    }
    // The playhead jumps where a layer loops.
    let largestError = 0.002
    if abs((readers[index]?.time ?? .infinity) - first.time) > largestError {
      readers[index] = try SoundReader(sound.file, from: first.time, speed: sound.speed)
    }
    let step = (volumes[1] - volumes[0]) / Float(block.count)
    for (offset, sample) in (try readers[index]?.read(count: block.count) ?? []).enumerated() {
      mix[block.lowerBound + offset] += sample * (volumes[0] + step * Float(offset))
    }
  }
}
