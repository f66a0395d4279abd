import CMemory

memory_keep_freed()
exit(Program.run(Array(CommandLine.arguments.dropFirst())).rawValue)
