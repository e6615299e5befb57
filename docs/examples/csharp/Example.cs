// An engine's part in a fight: it moves the enemy to its goal, and judges the enemy's hits itself.
//
//     mcs Example.cs Spar.cs && mono Example.exe
using System;
using Spar;

static class Example
{
    const double Speed = 3, Reach = 1.8;

    // In an engine this is a navigation agent, which finds its own way to the goal.
    static void Navigate(World world, Agent agent, AgentState state)
    {
        double dx = state.GoalX - state.X, dy = state.GoalY - state.Y, left = Math.Sqrt(dx * dx + dy * dy);
        var isWalking = state.HasGoal && state.Phase == Phase.Idle && left > 0;
        var share = isWalking ? Math.Min(1, Speed / World.TicksPerSecond / left) : 0;
        var tick = isWalking ? 0 : 1.0 / World.TicksPerSecond;
        world.SetPose(agent, state.X + dx * share + state.WishX * tick, state.Y + dy * share + state.WishY * tick);
    }

    // In an engine this is a collider on the weapon.
    static void Judge(World world, Agent attacker, AgentState state, Agent victim)
    {
        AgentState other;
        if (state.Phase != Phase.Climax || !world.GetAgent(victim, out other)) return;
        double dx = other.X - state.X, dy = other.Y - state.Y;
        if (dx * dx + dy * dy < Reach * Reach) world.ReportHit(attacker, victim);
    }

    static void Main()
    {
        using (var world = new World(new Options { Project = ".", Log = Console.WriteLine }))
        {
            var player = world.Spawn("robots.hero", "blue", 0, 0);
            var enemy = world.Spawn("robots.brute", "red", 6, 2);
            world.SetHostMoved(enemy, true);
            world.SetHostJudged(enemy, true);
            world.Set(enemy, "personality.aggressiveness", 1.0);

            AgentState state;
            while (world.GetAgent(player, out state) && world.GetAgent(enemy, out state) && world.Tick < 60 * World.TicksPerSecond)
            {
                Navigate(world, enemy, state);
                Judge(world, enemy, state, player);
                world.Step();
                foreach (var happened in world.GetEvents())
                {
                    var seconds = (double)world.Tick / World.TicksPerSecond;
                    if (happened.Kind == EventKind.Hit)
                        Console.WriteLine($"{seconds:F1} s: {happened.Action} takes {happened.Amount:F0} health");
                    if (happened.Kind == EventKind.Death && happened.Agent == player)
                        Console.WriteLine($"{seconds:F1} s: the player, who did nothing, is dead");
                }
            }
        }
    }
}
