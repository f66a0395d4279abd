import Posix

exit(Program.run(Array(CommandLine.arguments.dropFirst())).rawValue)
