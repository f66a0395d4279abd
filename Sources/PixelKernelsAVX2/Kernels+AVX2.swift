import PixelKernels

extension Kernels {
  /// The set built for x86-64-v3. Even reading this property needs such a CPU.
  @inline(never)
  package static var avx2: Kernels { compiledKernels(named: "AVX2") }
}
