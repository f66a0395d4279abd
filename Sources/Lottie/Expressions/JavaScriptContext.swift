import CLibraries
import Errors
import Libraries
import PortableMath
import Posix

/// An instance of JavaScriptCore with one function in it, whose time and memory are bounded. One thread may use
/// it at a time.
///
/// The engine has no files, network or timers of its own. All that a script can reach outside it is the host.
/// Each call to the engine takes a lock, so numbers go both ways in one list that both sides share: first their
/// count, and then they.
final class JavaScriptContext {
  /// Answers the script. It is given some numbers, and a text if the script passed one.
  typealias Host = (_ numbers: [Double], _ text: String?) -> [Double]

  static let library = {
    // A render is over before the optimizing compilers have paid for themselves. Only WebKitGTK has this switch.
    typealias SetOption = @convention(c) (UnsafePointer<CChar>, Int32) -> Int32
    if let address = SharedLibrary.javaScriptCore.address(of: "jsc_options_set_boolean") {
      _ = unsafeBitCast(address, to: SetOption.self)("useDFGJIT", 0)
    }
    return SharedLibrary.javaScriptCore.load(for: "running them", with: javascript_bind)
  }()
  /// How often the time and the memory of a call are looked at.
  private static var secondsBetweenChecks: Double { 0.025 }
  /// A C callback has no room for a pointer to its context, so each thread notes the one that it is in.
  private static let threadKey = {
    var key = pthread_key_t()
    pthread_key_create(&key, nil)
    return key
  }()

  /// How many calls are in progress. The host may make another.
  private(set) var depth = 0
  private let core: JavaScriptCore
  private let context: JSReference
  private let host: Host
  private let shared: UnsafeMutableBufferPointer<Double>
  private var function: JSReference?
  private var secondsUsed = 0.0
  private var exceededLimit: Failure?

  /// - Parameters:
  ///   - script: The source of a function that takes `input`, the host and the shared list, and returns the
  ///     function to call.
  ///   - capacity: The most numbers that go one way at a time.
  init(script: String, input: String, capacity: Int, host: @escaping Host) throws(Failure) {
    core = try Self.library.get()
    context = core.JSGlobalContextCreate(nil)
    shared = .allocate(capacity: 1 + capacity)
    shared.initialize(repeating: 0)
    self.host = host
    let callback = kept(
      core.JSObjectMakeFunctionWithCallback(context, nil) { _, _, _, count, arguments, _ in
        JavaScriptContext.current?.askHost(text: count > 0 ? arguments?[0] : nil)
        return nil
      })
    let list = shared.baseAddress.map {
      kept(
        core.JSObjectMakeTypedArrayWithBytesNoCopy(
          context, javascript_float64_array, $0, 8 * shared.count, nil, nil, nil))
    }
    let text = kept(withString(input) { core.JSValueMakeString(context, $0) })
    var exception: JSReference?
    if let list,
      let setUp = withString(
        script, { core.JSEvaluateScript(context, $0, nil, nil, 1, &exception) })
    {
      function = core.JSObjectCallAsFunction(
        context, setUp, nil, 3, [text, callback, list], &exception
      ).map(kept)
    }
    guard function != nil else {
      throw Failure(exception.map(self.text) ?? "JavaScriptCore did not start")
    }
  }

  deinit {
    core.JSGlobalContextRelease(context)
    shared.deallocate()
  }

  private static var current: JavaScriptContext? {
    pthread_getspecific(threadKey).map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  /// Calls the function with some numbers, and gives those that it leaves.
  func call(_ arguments: [Double]) throws(Failure) -> [Double] {
    if depth == 0 {
      secondsUsed = 0
      exceededLimit = nil
      core.JSLock(context)
      scheduleCheck(after: Self.secondsBetweenChecks)
    }
    let outer = pthread_getspecific(Self.threadKey)
    pthread_setspecific(Self.threadKey, Unmanaged.passUnretained(self).toOpaque())
    depth += 1
    defer {
      depth -= 1
      pthread_setspecific(Self.threadKey, outer)
      if depth == 0 {
        // Unlocking runs what `async` functions have left to do, which might never end. So that gets no time at all.
        scheduleCheck(after: 0)
        core.JSUnlock(context)
      }
    }
    if let exceededLimit { throw exceededLimit }
    func attempt() -> JSReference? {
      write(arguments)
      return function.flatMap { core.JSObjectCallAsFunction(context, $0, nil, 0, nil, nil) }
    }
    // If such leftover work had to be stopped, the engine still ends the next call with that.
    let result = attempt() ?? (exceededLimit == nil ? attempt() : nil)
    guard result != nil, exceededLimit == nil else {
      throw exceededLimit ?? Failure("it nests too deeply")
    }
    return read()
  }

  private func askHost(text: JSReference?) { write(host(read(), text.map(self.text))) }

  /// There is only one check, which has to ask for the next. Outside a call, it stops whatever is running.
  private func scheduleCheck(after seconds: Double) {
    core.JSContextGroupSetExecutionTimeLimit(
      core.JSContextGetGroup(context), seconds,
      { _, _ in JavaScriptContext.current?.checkLimits() ?? true }, nil)
  }

  /// - Returns: Whether the call must be stopped. No `catch` in the script can prevent that.
  private func checkLimits() -> Bool {
    secondsUsed += Self.secondsBetweenChecks
    if 1000 * secondsUsed >= Double(Limits.expressionMilliseconds) {
      exceededLimit = Failure("it runs for over the limit of \(Limits.expressionMilliseconds) ms")
    } else if number(named: "heapCapacity", in: core.JSGetMemoryUsageStatistics(context))
      > Double(Limits.expressionBytes)
    {
      exceededLimit = Failure(
        "it takes over the limit of \(Limits.expressionBytes >> 20) MiB of memory")
    }
    scheduleCheck(after: Self.secondsBetweenChecks)
    return exceededLimit != nil
  }

  // MARK: Values

  private func write(_ numbers: [Double]) {
    shared[0] = Double(shared[1...].update(fromContentsOf: numbers.prefix(shared.count - 1)) - 1)
  }

  private func read() -> [Double] {
    Array(shared[1...].prefix(Int(shared[0].clamped(to: 0...1e15))))
  }

  /// Saves a value from the garbage collector.
  private func kept(_ value: JSReference) -> JSReference {
    core.JSValueProtect(context, value)
    return value
  }

  private func withString<Result>(_ text: String, _ body: (JSReference) -> Result) -> Result {
    let units = Array(text.utf16)
    let string = core.JSStringCreateWithCharacters(units, units.count)
    defer { core.JSStringRelease(string) }
    return body(string)
  }

  private func text(_ value: JSReference) -> String {
    guard let string = core.JSValueToStringCopy(context, value, nil) else { return "" }
    defer { core.JSStringRelease(string) }
    let units = UnsafeBufferPointer(
      start: core.JSStringGetCharactersPtr(string), count: core.JSStringGetLength(string))
    return String(decoding: units, as: UTF16.self)
  }

  private func number(named name: String, in object: JSReference) -> Double {
    core.JSValueToNumber(
      context, withString(name) { core.JSObjectGetProperty(context, object, $0, nil) }, nil)
  }
}
