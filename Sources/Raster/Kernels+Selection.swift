import CPUProbe
import PixelKernels
import PixelKernelsAVX2

extension Kernels {
  /// Every set that this CPU can run, the fastest last.
  package static var supported: [Kernels] { cpu_runs_avx2() ? [.baseline, .avx2] : [.baseline] }

  package static var fastest: Kernels { cpu_runs_avx2() ? .avx2 : .baseline }
}
