// What can go wrong between a game and the C# binding. It prints mishaps.txt, as mishaps.lua does for LuaJIT.
using System;
using System.Collections.Generic;
using System.Text;
using Spar;

static class Mishaps
{
    static readonly Agent Nobody = default(Agent);
    static readonly Dictionary<string, string> Files = new Dictionary<string, string>
    {
        ["lua/robots/brute.lua"] = "return require('spar').robot { name = 'own' }",
        ["game.tiled-project"] = "{'propertyTypes': [{'name': 'Crate', 'members': [{'name': 'solid', 'value': true}]}]}".Replace('\'', '"'),
        ["tilesets/stone.tsx"] = "<tileset/>",
        ["maps/pen.tmx"] = "<map width='4' height='1' tilewidth='1' tileheight='1'><tileset source='../tilesets/stone.tsx'/>" +
            "<objectgroup><object type='Crate' x='2' width='1' height='1'/></objectgroup></map>",
    };
    static string slipping, logged;

    static void Say(params object[] words) => Console.WriteLine(string.Join(" ", words).ToLower());

    static string Raised(Action action)
    {
        try { action(); }
        catch (SparException error) { return error.Kind.ToString(); }
        catch (Exception error) { return error.GetBaseException().Message; }
        return "nothing";
    }

    static void Enter(string name)
    {
        if (slipping == name) throw new Exception(name + " slipped");
    }

    static World Open(Options options)
    {
        logged = "";
        options.Load = path => { Enter("load"); return Files.ContainsKey(path) ? Encoding.UTF8.GetBytes(Files[path]) : null; };
        options.Log = line => { Enter("log"); logged += line; };
        return new World(options);
    }

    static string[] List(string folder)
    {
        Enter("list");
        return folder == "" ? new[] { "maps", "game.tiled-project" } : null;
    }

    static void Main()
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        using (var world = Open(new Options()))
        {
            var id = (double)world.RunLua(Nobody, "world:spawn(require 'robots.archer', { x = 0, y = 0 }).id");
            Say("id", world.Get(world.Handle((uint)id), "robot"));
            slipping = "log";
            Say(Raised(() => world.RunLua(Nobody, "print 'hello'")));
            slipping = "load";
            Say(Raised(() => world.Spawn("robots.brute", "red", 5, 5)));
            slipping = null;
            world.Step();
            Say("then", world.Get(world.Spawn("robots.brute", "red", 5, 5), "robot"));
        }
        using (var world = Open(new Options { Record = "fight.spar" }))
        {
            world.Set(Nobody, "memory.word", "a\0b");
            Say("nul", ((string)world.Get(Nobody, "memory.word")).Length, world.RunLua(Nobody, "#value", "\0\0"),
                Raised(() => world.Get(Nobody, "tick\0s")));
            world.RunLua(Nobody, "print(world.memory.word)");
            Say("logged", logged);
            var own = (Agent)world.RunLua(Nobody, "world:spawn(require 'robots.brute', { x = #world.memory.word, y = 0 })");
            slipping = "load";
            Say(Raised(world.Reload));
            slipping = null;
            world.Step();
            Say("kept", world.Get(own, "robot"));
        }
        foreach (var name in new[] { "load", "list" })
        {
            slipping = name;
            Say(Raised(() => Open(new Options { Map = "pen", List = List })));
        }
        slipping = null;
        foreach (var options in new[] { new Options { Map = "pen", List = List }, new Options { Map = "pen" } })
            using (var world = Open(options))
            {
                var isOpen = (bool)world.RunLua(Nobody, "world:has_line(0.5, 0.5, 3.5, 0.5)");
                Say("crate", isOpen ? "open" : "solid", logged.Contains("tiled-project") ? "warned" : "quiet");
            }
    }
}
