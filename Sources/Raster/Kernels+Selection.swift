import CPUProbe
import PixelKernels
import PixelKernelsSIMD

extension Kernels {
  /// Every set that this CPU can run, the fastest last.
  package static var supported: [Kernels] {
    cpu_runs_simd_kernels() ? [.baseline, .simd] : [.baseline]
  }

  package static var fastest: Kernels { cpu_runs_simd_kernels() ? .simd : .baseline }
}
