// libspar for C#. It keeps to C# 6 and .NET Standard 2.0, has no unsafe code, and has only static callbacks, as Unity
// and Godot ask. It has been run under Mono and .NET 8, and in neither engine.
//
// Each member is the function of spar.h, which describes it. A call that fails throws a SparException, unless an agent
// is dead or the rules refuse: games meet those all the time, so the call returns false or null, and LastError says why.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Spar
{
    public enum ErrorKind { Ok, Misuse, Stale, Refused, ScriptError, TimeLimit, MemoryLimit, OutOfMemory, BadSave }

    public enum Phase { Idle, Startup, Climax, Recovery, Stunned }

    public enum EventKind
    {
        Own, Spawn, Action, Cancel, Danger, Hit, Block, Parry, Dodge, Stagger, Death, Infection, Heal, Damage, Become, Remove,
        ActionPhase, ShotStart, ShotEnd, HazardStart, HazardEnd, State, Overlay, Breakdown
    }

    public sealed class SparException : Exception
    {
        public readonly ErrorKind Kind;
        public readonly string File;
        public readonly int Line;

        internal SparException(Native.Error error) : base(Native.Text(error.Message))
        {
            Kind = error.Kind;
            File = Native.Text(error.File);
            Line = error.Line;
        }

        internal SparException(string misuse) : base(misuse)
        {
            Kind = ErrorKind.Misuse;
            File = "";
        }
    }

    /// <summary>The default is nobody.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Agent : IEquatable<Agent>
    {
        public readonly uint Id;
        readonly uint world;

        public bool Equals(Agent other) => Id == other.Id && world == other.world;
        public override bool Equals(object other) => other is Agent && Equals((Agent)other);
        public override int GetHashCode() => (int)Id;
        public static bool operator ==(Agent one, Agent other) => one.Equals(other);
        public static bool operator !=(Agent one, Agent other) => !one.Equals(other);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Snapshot
    {
        public readonly uint Id;
        readonly uint world;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Point
    {
        public double X, Y, Z;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct AgentState
    {
        public double X, Y, Facing, Health, WishX, WishY, GoalX, GoalY, Vx, Vy, Radius, Height, FullHealth;
        public double TimeLeft, Progress, HeadYaw, HeadPitch;
        public Point LimbRoot, LimbJoint, LimbTip;
        public Agent Target;
        public Phase Phase;
        [MarshalAs(UnmanagedType.I1)] public bool HasGoal, HasLimb;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = Native.NameSize)] readonly byte[] robot, team, action, state;

        public string Robot => Native.Text(robot);
        public string Team => Native.Text(team);
        public string Action => Native.Text(action);
        public string State => Native.Text(state);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Attack
    {
        public double X, Y, Facing, Reach, Arc, Width, TimeLeft;
        public Agent Source;
        public Phase Phase;
        [MarshalAs(UnmanagedType.I1)] public bool IsShot;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = Native.NameSize)] readonly byte[] action;

        public string Action => Native.Text(action);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Event
    {
        public EventKind Kind;
        public Agent Agent, Target, Source;
        public double X, Y, Amount;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = Native.NameSize)] readonly byte[] action, name;

        public string Action => Native.Text(action);
        public string Name => Native.Text(name);
    }

    public sealed class Options
    {
        public string Project, Scenario, Set, Map, Grid, Record;
        public long Seed;
        public bool Live;
        public double TimeLimit, CellSize;
        public int Megabytes;
        /// <summary>Returns a file's bytes, or null if there is none.</summary>
        public Func<string, byte[]> Load;
        /// <summary>Goes with Load. Returns the names in a folder, or null if there is none.</summary>
        public Func<string, string[]> List;
        public Action<string> Log;
    }

    /// <summary>
    /// A Lua value is null, a bool, a number, a string or an Agent. A table is given as an IDictionary or an IList. It
    /// reads as World.Table, whose entries GetEntries gives, and a game's function gets it as a Dictionary.
    /// </summary>
    public sealed class World : IDisposable
    {
        public const int TicksPerSecond = 60;
        public static readonly object Table = new object();

        static readonly Native.LoadCallback LoadFile = OnLoad;
        static readonly Native.ListCallback ListFolder = OnList;
        static readonly Native.LogCallback LogLine = OnLog;
        static readonly Native.FunctionCallback CallFunction = OnCall;

        readonly Func<string, byte[]> load;
        readonly Func<string, string[]> list;
        readonly Action<string> log;
        readonly Dictionary<string, GCHandle> functions = new Dictionary<string, GCHandle>();
        Native.Value lastValue;
        IntPtr world;
        GCHandle self, lent;
        Exception thrown; // the first from a callback; it may not pass through C
        bool isInCallback;

        public World(Options options)
        {
            load = options.Load;
            list = options.List;
            log = options.Log;
            self = GCHandle.Alloc(this);
            try { Open(options); }
            catch
            {
                Dispose();
                throw;
            }
        }

        void Open(Options options)
        {
            Native.Error error;
            using (var texts = new Native.Texts())
            {
                var given = new Native.Options
                {
                    Project = texts.Add(options.Project), Scenario = texts.Add(options.Scenario), Seed = options.Seed,
                    Set = texts.Add(options.Set), Map = texts.Add(options.Map), Grid = texts.Add(options.Grid),
                    Live = options.Live, Record = texts.Add(options.Record), TimeLimit = options.TimeLimit,
                    Megabytes = options.Megabytes, Context = GCHandle.ToIntPtr(self), Reserved = new IntPtr[6],
                    CellSize = (float)options.CellSize,
                    Load = load == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(LoadFile),
                    List = list == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(ListFolder),
                    Log = Marshal.GetFunctionPointerForDelegate(LogLine),
                };
                try { world = Native.spar_open(ref given, out error); }
                catch (DllNotFoundException missing) { throw new DllNotFoundException(Native.CannotLoad, missing); }
            }
            if (thrown != null) throw thrown;
            if (world == IntPtr.Zero) throw new SparException(error);
        }

        public void Dispose()
        {
            if (isInCallback) throw new SparException("a callback may not close its own world");
            if (world != IntPtr.Zero) Native.spar_close(world);
            world = IntPtr.Zero;
            if (lent.IsAllocated) lent.Free();
            if (self.IsAllocated) self.Free();
            foreach (var function in functions.Values) function.Free();
            functions.Clear();
        }

        public SparException LastError => new SparException(Marshal.PtrToStructure<Native.Error>(Native.spar_last_error(world)));

        /// <summary>It throws, once, if a brain has failed. The world goes on unless IsHalted.</summary>
        public void Step() => Check(Native.spar_step(world, IntPtr.Zero));
        public bool IsHalted => Native.spar_is_halted(world);
        public int Due(double seconds, out double share) => Native.spar_due(world, seconds, out share);
        public long Tick => Native.spar_tick(world);
        public string Winner => Native.Text(Native.spar_winner(world));
        public ulong Hash => Native.spar_hash(world);

        public Agent Spawn(string robot, string team, double x, double y)
        {
            var agent = Native.spar_spawn(world, Native.Bytes(robot), Native.Bytes(team), x, y);
            Check(agent.Id != 0);
            return agent;
        }

        public void Preload(string robot) => Check(Native.spar_preload(world, Native.Bytes(robot)));
        public Agent Handle(uint id) => Native.spar_handle(world, id);
        public bool Remove(Agent agent) => Check(Native.spar_remove(world, agent));
        public bool GetAgent(Agent agent, out AgentState state) => Check(Native.spar_get_agent(world, agent, out state));
        public Agent[] GetAgents() => Read<Agent>(Native.spar_get_agents);
        public Attack[] GetAttacks() => Read<Attack>(Native.spar_get_attacks);
        public Event[] GetEvents() => Read<Event>(Native.spar_get_events);
        public uint AttackId(int index) => Native.spar_attack_id(world, index);
        public uint EventId(int index) => Native.spar_event_id(world, index);
        public bool EndShot(uint id) => Check(Native.spar_end_shot(world, id));
        public bool EndHazard(uint id) => Check(Native.spar_end_hazard(world, id));
        public bool EndPhase(Agent agent) => Check(Native.spar_end_phase(world, agent));
        public bool SetHeight(Agent agent, double height) => Check(Native.spar_set_height(world, agent, height));
        public void SetCell(int column, int row, bool solid) => Check(Native.spar_set_cell(world, column, row, solid));

        public bool SetHostMoved(Agent agent, bool hostMoved) => Check(Native.spar_set_host_moved(world, agent, hostMoved));
        public bool SetHostJudged(Agent agent, bool hostJudged) => Check(Native.spar_set_host_judged(world, agent, hostJudged));
        public bool SetPose(Agent agent, double x, double y, double facing = double.NaN) =>
            Check(Native.spar_set_pose(world, agent, x, y, facing));
        public bool Act(Agent agent, string action, Agent target = default(Agent)) =>
            Check(Native.spar_act(world, agent, Native.Bytes(action), target));
        public void SetInput(double x, double y, string buttons = null) =>
            Check(Native.spar_set_input(world, x, y, Native.Bytes(buttons)));
        public void SetRightStick(double x, double y) => Check(Native.spar_set_right_stick(world, x, y));
        public void SetPointer(double x = double.NaN, double y = double.NaN) =>
            Check(Native.spar_set_pointer(world, x, y));
        public bool ReportHit(Agent attacker, Agent victim, string action = null) =>
            Check(Native.spar_report_hit(world, attacker, victim, Native.Bytes(action)));
        public bool Damage(Agent agent, double amount, Agent source = default(Agent)) =>
            Check(Native.spar_damage(world, agent, amount, source));

        public object Get(Agent agent, string path) => Take(Native.spar_get(world, agent, Native.Bytes(path), out lastValue));
        public object GetDetail(int index, string path) =>
            Take(Native.spar_get_detail(world, index, Native.Bytes(path), out lastValue));
        /// <summary>Of the table that Get, GetDetail or RunLua has just given, or null if it gave none.</summary>
        public Dictionary<object, object> GetEntries() => lastValue.ToWhole(world) as Dictionary<object, object>;

        public bool Set(Agent agent, string path, object value) => Give(Native.spar_set, agent, path, value);
        public bool Emit(Agent agent, string kind, object value = null) => Give(Native.spar_emit, agent, kind, value);

        public object RunLua(Agent it, string code, object value = null)
        {
            using (var texts = new Native.Texts())
            {
                var given = Native.Value.From(value, texts);
                return Take(Native.spar_run_lua(world, it, Native.Bytes(code), ref given, out lastValue));
            }
        }

        /// <summary>An exception in the function becomes an error of the script that called it. Null takes it away.</summary>
        public void Define(string name, Func<object[], object> function)
        {
            var handle = GCHandle.Alloc(new Function { Owner = this, Call = function });
            var pointer = function == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(CallFunction);
            var isDefined = name != null && Native.spar_define(world, Native.Bytes(name), pointer, GCHandle.ToIntPtr(handle));
            if (!isDefined) handle.Free();
            if (!isDefined) throw name == null ? new SparException("a function needs a name") : LastError;
            if (functions.ContainsKey(name)) functions[name].Free();
            functions[name] = handle;
        }

        /// <summary>The agent, or by default the whole world. It is null if the agent is dead.</summary>
        public byte[] Serialize(Agent agent = default(Agent))
        {
            UIntPtr size;
            var first = Native.spar_serialize(world, agent, out size);
            return Check(first != IntPtr.Zero) ? Native.Copy(first, (int)size) : null;
        }

        /// <summary>Returns the agent that it has added, or nobody for a whole world.</summary>
        public Agent Deserialize(byte[] bytes)
        {
            Agent agent;
            Check(Native.spar_deserialize(world, bytes, (UIntPtr)(bytes?.Length ?? 0), out agent));
            return agent;
        }

        public void Reload() => Check(Native.spar_reload(world, IntPtr.Zero));

        public Snapshot Save()
        {
            var snapshot = Native.spar_save(world);
            Check(snapshot.Id != 0);
            return snapshot;
        }

        public bool Restore(Snapshot snapshot) => Check(Native.spar_restore(world, snapshot));
        public bool Forget(Snapshot snapshot) => Check(Native.spar_forget(world, snapshot));

        bool Check(bool succeeded)
        {
            var fromCallback = isInCallback ? null : thrown;
            if (fromCallback != null) thrown = null;
            if (fromCallback != null) throw new InvalidOperationException("A callback of spar's threw.", fromCallback);
            if (succeeded) return true;
            var kind = (ErrorKind)Marshal.ReadInt32(Native.spar_last_error(world));
            if (kind == ErrorKind.Stale || kind == ErrorKind.Refused) return false;
            throw LastError;
        }

        object Take(bool succeeded) => Check(succeeded) ? lastValue.ToObject() : null;

        sealed class Function
        {
            public World Owner;
            public Func<object[], object> Call;
        }

        delegate IntPtr Lister(IntPtr world, out int count);
        delegate bool Giver(IntPtr world, Agent agent, byte[] name, ref Native.Value value);

        T[] Read<T>(Lister lister)
        {
            int count;
            var first = lister(world, out count);
            var items = new T[count];
            for (var i = 0; i < count; i++) items[i] = Marshal.PtrToStructure<T>(first + i * Marshal.SizeOf<T>());
            return items;
        }

        bool Give(Giver give, Agent agent, string name, object value)
        {
            using (var texts = new Native.Texts())
            {
                var given = Native.Value.From(value, texts);
                return Check(give(world, agent, Native.Bytes(name), ref given));
            }
        }

        // spar copies the bytes only after the callback has returned.
        IntPtr Lend(byte[] bytes)
        {
            if (bytes == null) return IntPtr.Zero;
            if (lent.IsAllocated) lent.Free();
            lent = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            return lent.AddrOfPinnedObject();
        }

        // Returns whether the game's function did not throw.
        bool Serve(Action work)
        {
            isInCallback = true;
            try
            {
                work();
                return true;
            }
            catch (Exception exception)
            {
                thrown = thrown ?? exception;
                return false;
            }
            finally { isInCallback = false; }
        }

        static World OwnerOf(IntPtr context) => (World)GCHandle.FromIntPtr(context).Target;

        [MonoPInvokeCallback(typeof(Native.LoadCallback))]
        static IntPtr OnLoad(IntPtr context, IntPtr path, out UIntPtr size)
        {
            var owner = OwnerOf(context);
            var bytes = new byte[1];
            var isRead = owner.Serve(() => bytes = owner.load(Native.Text(path)));
            size = isRead ? (UIntPtr)(bytes?.Length ?? 0) : Native.Unreadable;
            return owner.Lend(bytes);
        }

        [MonoPInvokeCallback(typeof(Native.ListCallback))]
        static IntPtr OnList(IntPtr context, IntPtr folder)
        {
            var owner = OwnerOf(context);
            byte[] names = null;
            owner.Serve(() => names = Native.Bytes(string.Join("\n", owner.list(Native.Text(folder)) ?? new string[0])));
            return owner.Lend(names);
        }

        [MonoPInvokeCallback(typeof(Native.FunctionCallback))]
        static void OnCall(IntPtr world, IntPtr context, IntPtr given, int count)
        {
            var function = (Function)GCHandle.FromIntPtr(context).Target;
            function.Owner.isInCallback = true;
            try
            {
                var arguments = new object[count];
                for (var i = 0; i < count; i++) arguments[i] = Native.Value.At(given, i).ToWhole(world);
                using (var texts = new Native.Texts())
                {
                    var result = Native.Value.From(function.Call(arguments), texts);
                    Native.spar_answer(world, ref result);
                }
            }
            catch (Exception exception) { Native.spar_raise(world, Native.Bytes(exception.Message.Replace('\0', ' '))); }
            finally { function.Owner.isInCallback = false; }
        }

        [MonoPInvokeCallback(typeof(Native.LogCallback))]
        static void OnLog(IntPtr context, IntPtr line)
        {
            var owner = OwnerOf(context);
            owner.Serve(() => owner.log?.Invoke(Native.Text(line)));
        }
    }

    // Compilers that work ahead of time, such as Unity's, know this attribute by its name alone.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    static class Native
    {
        public const int NameSize = 96;
        // The runtime says "not found" in either case.
        public const string CannotLoad = "spar's shared library is missing, or else a library that it needs is. " +
            "On Linux, `ldd libspar.so` shows which.";
        public static readonly UIntPtr Unreadable = new UIntPtr(UIntPtr.Size == 8 ? ulong.MaxValue : uint.MaxValue);
        const string Library = "spar";
        const CallingConvention C = CallingConvention.Cdecl;
        const UnmanagedType Byte = UnmanagedType.I1;

        [UnmanagedFunctionPointer(C)] public delegate IntPtr LoadCallback(IntPtr context, IntPtr path, out UIntPtr size);
        [UnmanagedFunctionPointer(C)] public delegate IntPtr ListCallback(IntPtr context, IntPtr folder);
        [UnmanagedFunctionPointer(C)] public delegate void LogCallback(IntPtr context, IntPtr line);
        [UnmanagedFunctionPointer(C)] public delegate void FunctionCallback(IntPtr world, IntPtr context, IntPtr arguments, int count);

        [StructLayout(LayoutKind.Sequential)]
        public struct Error
        {
            public ErrorKind Kind;
            public int Line;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 512)] public byte[] File;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2048)] public byte[] Message;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Options
        {
            public IntPtr Project, Scenario;
            public long Seed;
            public IntPtr Set, Map, Grid;
            [MarshalAs(Byte)] public bool Live;
            public IntPtr Record;
            public double TimeLimit;
            public int Megabytes;
            public IntPtr Context, Allocate, Release, Load, Log, List;
            public float CellSize;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 6)] public IntPtr[] Reserved;
        }

        public enum ValueKind { Nil, Boolean, Number, Text, Agent, Table, Bytes }

        [StructLayout(LayoutKind.Sequential)]
        public struct Value
        {
            ValueKind kind;
            double number;
            IntPtr text;
            Agent agent;

            const int DepthMost = 32;

            public static Value At(IntPtr first, int index) => Marshal.PtrToStructure<Value>(first + index * Marshal.SizeOf<Value>());

            // An entry is a key and then its value.
            static Value FromTable(ICollection table, Texts texts, int depth)
            {
                if (depth > DepthMost) throw new SparException("a table holds itself, or is nested over 32 deep");
                var entries = new Value[2 * table.Count];
                var fields = table as IDictionary;
                var next = 0;
                foreach (var item in fields?.Keys ?? table)
                {
                    entries[2 * next] = From(fields != null ? item : next + 1, texts, depth + 1);
                    entries[2 * next++ + 1] = From(fields != null ? fields[item] : item, texts, depth + 1);
                }
                return new Value { kind = ValueKind.Table, number = table.Count, text = texts.Pin(entries) };
            }

            public static Value From(object value, Texts texts, int depth = 0)
            {
                if (value == null) return new Value();
                if (value is ICollection) return FromTable((ICollection)value, texts, depth);
                if (value is string)
                {
                    var bytes = Encoding.UTF8.GetBytes((string)value + "\0");
                    return new Value { kind = ValueKind.Bytes, number = bytes.Length - 1, text = texts.Pin(bytes) };
                }
                if (value is Agent) return new Value { kind = ValueKind.Agent, agent = (Agent)value };
                return new Value { kind = value is bool ? ValueKind.Boolean : ValueKind.Number, number = Convert.ToDouble(value) };
            }

            public object ToWhole(IntPtr world)
            {
                if (kind != ValueKind.Table) return ToObject();
                int count;
                var first = spar_get_entries(world, ref this, out count);
                var table = new Dictionary<object, object>();
                for (var i = 0; i < count; i++) table[At(first, 2 * i).ToObject()] = At(first, 2 * i + 1).ToWhole(world);
                return table;
            }

            public object ToObject()
            {
                switch (kind)
                {
                    case ValueKind.Boolean: return number != 0;
                    case ValueKind.Number: return number;
                    case ValueKind.Text: return Text(text, (int)number);
                    case ValueKind.Agent: return agent;
                    case ValueKind.Table: return World.Table;
                    default: return null;
                }
            }
        }

        // Strings that C may point to until this is disposed of.
        public sealed class Texts : IDisposable
        {
            readonly List<GCHandle> pinned = new List<GCHandle>();

            public IntPtr Add(string text) => text == null ? IntPtr.Zero : Pin(Bytes(text));

            public IntPtr Pin(Array items)
            {
                pinned.Add(GCHandle.Alloc(items, GCHandleType.Pinned));
                return pinned[pinned.Count - 1].AddrOfPinnedObject();
            }

            public void Dispose() => pinned.ForEach(handle => handle.Free());
        }

        // .NET Standard 2.0 cannot marshal UTF-8 by itself.
        public static byte[] Bytes(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') < 0) return Encoding.UTF8.GetBytes(text + "\0");
            throw new SparException("only a value may hold a NUL byte, and not a name, a path, an option or code");
        }

        public static string Text(byte[] bytes) => bytes == null ? "" : Encoding.UTF8.GetString(bytes, 0, Array.IndexOf(bytes, (byte)0));

        public static string Text(IntPtr text)
        {
            if (text == IntPtr.Zero) return null;
            var length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            return Text(text, length);
        }

        static string Text(IntPtr text, int length) => Encoding.UTF8.GetString(Copy(text, length));

        public static byte[] Copy(IntPtr first, int length)
        {
            var bytes = new byte[length];
            Marshal.Copy(first, bytes, 0, length);
            return bytes;
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr spar_last_error(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr spar_open(ref Options options, out Error error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void spar_close(IntPtr world);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_step(IntPtr world, IntPtr error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int spar_due(IntPtr world, double seconds, out double share);
        [DllImport(Library, CallingConvention = C)]
        public static extern long spar_tick(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr spar_winner(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern ulong spar_hash(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern Agent spar_spawn(IntPtr world, byte[] robot, byte[] team, double x, double y);
        [DllImport(Library, CallingConvention = C)]
        public static extern Agent spar_handle(IntPtr world, uint id);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_remove(IntPtr world, Agent agent);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_get_agent(IntPtr world, Agent agent, out AgentState state);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr spar_get_agents(IntPtr world, out int count);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr spar_get_attacks(IntPtr world, out int count);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_set_host_moved(IntPtr world, Agent agent, [MarshalAs(Byte)] bool hostMoved);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_set_pose(IntPtr world, Agent agent, double x, double y, double facing);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_act(IntPtr world, Agent agent, byte[] action, Agent target);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_set_input(IntPtr world, double x, double y, byte[] buttons);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_set_right_stick(IntPtr world, double x, double y);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_set_pointer(IntPtr world, double x, double y);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_set_host_judged(IntPtr world, Agent agent, [MarshalAs(Byte)] bool hostJudged);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_report_hit(IntPtr world, Agent attacker, Agent victim, byte[] action);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_damage(IntPtr world, Agent agent, double amount, Agent source);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_get(IntPtr world, Agent agent, byte[] path, out Value value);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_set(IntPtr world, Agent agent, byte[] path, ref Value value);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_run_lua(IntPtr world, Agent it, byte[] code, ref Value value, out Value result);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr spar_get_events(IntPtr world, out int count);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_get_detail(IntPtr world, int index, byte[] path, out Value value);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_emit(IntPtr world, Agent agent, byte[] kind, ref Value value);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_reload(IntPtr world, IntPtr error);
        [DllImport(Library, CallingConvention = C)]
        public static extern Snapshot spar_save(IntPtr world);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_restore(IntPtr world, Snapshot snapshot);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_forget(IntPtr world, Snapshot snapshot);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_is_halted(IntPtr world);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_preload(IntPtr world, byte[] robot);
        [DllImport(Library, CallingConvention = C)]
        public static extern uint spar_attack_id(IntPtr world, int index);
        [DllImport(Library, CallingConvention = C)]
        public static extern uint spar_event_id(IntPtr world, int index);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_end_shot(IntPtr world, uint id);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_end_hazard(IntPtr world, uint id);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_end_phase(IntPtr world, Agent agent);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_set_height(IntPtr world, Agent agent, double height);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_set_cell(IntPtr world, int column, int row, [MarshalAs(Byte)] bool solid);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr spar_get_entries(IntPtr world, ref Value table, out int count);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_define(IntPtr world, byte[] name, IntPtr function, IntPtr context);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_answer(IntPtr world, ref Value value);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_raise(IntPtr world, byte[] message);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr spar_serialize(IntPtr world, Agent agent, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)] [return: MarshalAs(Byte)]
        public static extern bool spar_deserialize(IntPtr world, byte[] bytes, UIntPtr size, out Agent agent);
    }
}
