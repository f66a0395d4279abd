import CMemory
import Posix

memory_keep_freed()
// The SVT-AV1 encoder would print its settings, and has no other way to be told not to.
setenv("SVT_LOG", "0", 0)
exit(Program.run(Array(CommandLine.arguments.dropFirst())).rawValue)
