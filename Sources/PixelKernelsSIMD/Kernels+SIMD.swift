import PixelKernels

extension Kernels {
  /// The set built with AVX2 on x86-64, and with NEON on arm64. Even reading this property needs such a CPU.
  @inline(never)
  package static var simd: Kernels { compiledKernels(named: "SIMD") }
}
