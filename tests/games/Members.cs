// Uses every member of the binding, and prints members.txt. members.lua does the same through the LÖVE module.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Spar;

static class Members
{
    static string post = "local spar = require 'spar' print('loaded é') spar.action { name = 'poke', startup = 0.5, climax = 0.1, hit = { damage = 10, reach = 2, arc = 90 }, data = { sound = 'swish' } } return spar.robot { name = 'post', body = { health = 100, speed = 3, radius = 0.5 } }";

    static void Say(params object[] words) => Console.WriteLine(string.Join(" ", words).ToLower());

    static void Steps(World world, int ticks)
    {
        for (var i = 0; i < ticks; i++) world.Step();
    }

    static void UseGamesRules(World world, Agent red)
    {
        world.Preload("robots.archer");
        world.Define("stock", given => new Dictionary<object, object>
        {
            { "count", (double)((Dictionary<object, object>)given[1])["least"] + ((Agent)given[0]).Id },
            { "names", new[] { "salve" } },
        });
        world.RunLua(red, "world.game.stock(it, value)", new Dictionary<object, object> { { "least", 2 } });
        var stock = world.GetEntries();
        Say("stock", stock["count"], ((Dictionary<object, object>)stock["names"])[1.0]);
        world.Define("jam", given => { throw new InvalidOperationException("jammed"); });
        try { world.RunLua(red, "world.game.jam()"); }
        catch (SparException error) { Say(error.Message.Contains("jammed") ? "jammed" : "", world.IsHalted); }
        world.SetHeight(red, 2);
        world.EndPhase(red);
        Say("body", world.Get(red, "height"), world.Get(red, "phase"));
        var whole = world.Serialize();
        Say("twin", world.Get(world.Deserialize(world.Serialize(red)), "height"), world.GetAgents().Length);
        world.Deserialize(whole);
        try { world.Deserialize(Encoding.UTF8.GetBytes("nonsense")); }
        catch (SparException error) { Say("loaded", world.GetAgents().Length, error.Kind == ErrorKind.BadSave ? "bad save" : ""); }
    }

    static void EndShot()
    {
        using (var yard = new World(new Options { Grid = "........\n........\n........", CellSize = 2 }))
        {
            var archer = yard.Spawn("robots.archer", "red", 1, 3);
            yard.SetCell(7, 0, true);
            yard.RunLua(archer, "it:act(require('spar').action { name = 'dart', hit = { damage = 1, reach = 9, projectile = { speed = 9 } } }, 0)");
            while (!yard.GetAttacks().Any()) yard.Step();
            var shot = yard.AttackId(0);
            Say("shot", shot, yard.EndShot(shot), yard.EndHazard(shot) ? "" : yard.LastError.Message);
            yard.Step();
            var events = yard.GetEvents();
            int ended = Array.FindIndex(events, each => each.Kind == EventKind.ShotEnd);
            Say("ended", yard.EventId(ended), events[ended].Name);
        }
    }

    static void Main()
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        using (var whole = new World(new Options { Scenario = "matchup", Seed = 7 }))
        {
            while (whole.Winner == null) whole.Step();
            Say("hash", whole.Hash.ToString("x16"), whole.Tick > 0 ? "ended" : "");
        }
        var world = new World(new Options
        {
            Live = true, Log = Console.WriteLine,
            Load = path => path == "lua/robots/post.lua" ? Encoding.UTF8.GetBytes(post) : null,
        });
        Agent red = world.Spawn("post", "red", 0, 0), blue = world.Spawn("post", "blue", 1.5, 20);
        AgentState state;
        world.SetHostMoved(red, true);
        world.SetHostJudged(red, true);
        world.SetPose(red, 1, 2, 90);
        world.GetAgent(red, out state);
        Say("pose", state.X, state.Y, state.Facing, state.Health, state.Robot, state.Team);
        world.RunLua(red, "it:move_to(value, 2)", 9);
        Steps(world, 2);
        world.GetAgent(red, out state);
        Say("wish", Math.Round(state.WishX, 6), state.WishY, state.HasGoal ? "goal" : "", state.GoalX, state.GoalY);
        world.Act(red, "poke", blue);
        if (!world.Act(red, "poke")) Say(world.LastError.Kind, world.LastError.Message);
        Steps(world, 15);
        var attack = world.GetAttacks().Single(each => each.Source == red && !each.IsShot);
        Say("attack", attack.Action, attack.Reach, attack.Arc, attack.TimeLeft, attack.Phase);
        world.GetAgent(red, out state);
        Say("acting", state.Action, state.Progress, state.Phase);
        var saved = world.Save();
        world.ReportHit(red, blue);
        world.Emit(red, "bell", 7);
        world.Step();
        var events = world.GetEvents();
        int hit = Array.FindIndex(events, each => each.Kind == EventKind.Hit && each.Target == blue);
        Say("hit", events[hit].Action, events[hit].Amount, Math.Round(events[hit].X, 1), world.GetDetail(hit, "action.data.sound"));
        Say(events.Last().Kind, events.Last().Name, world.GetDetail(events.Length - 1, "value"));
        world.Set(red, "memory.word", "é");
        world.Set(red, "personality.cunning", 0.25);
        world.Set(red, "target", blue);
        Say("values", world.Get(red, "memory.word"), world.Get(red, "personality.cunning"),
            blue.Equals(world.Get(red, "target")) ? "target" : "", world.Get(red, "alive"));
        world.Damage(blue, 5, red);
        var hurt = world.Get(blue, "health");
        world.Restore(saved);
        Say("health", hurt, world.Get(blue, "health"));
        if (world.Remove(blue) && world.Forget(saved) && !world.Restore(saved) && world.GetAgents().Single() == red) Say(world.LastError.Kind);
        world.SetInput(1, 0, "light");
        double share;
        Say("input", world.RunLua(default(Agent), "world.input.held.light and world.input.x"), "due", world.Due(0.05, out share));
        world.SetPointer(3, 4);
        world.SetRightStick(0, -1);
        Say("aim", world.RunLua(default(Agent), "world.input.pointer.y + world.input.right_stick.y"));
        world.SetPointer();
        Say("pointer", world.RunLua(default(Agent), "world.input.pointer and 1 or 0"));
        UseGamesRules(world, red);
        EndShot();
        post = "return {";
        try { world.Reload(); }
        catch (SparException error) { Say(error.Kind == ErrorKind.ScriptError ? "script error at line" : "", error.Line); }
        world.Dispose();
    }
}
