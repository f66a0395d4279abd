import CMemory
import Posix

memory_keep_freed()
exit(Program.run(Array(CommandLine.arguments.dropFirst())).rawValue)
