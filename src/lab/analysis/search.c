#include "lab/analysis/search.h"

#include "lab/analysis/stats.h"

enum { ROUNDS = 6 };                       // of moving and shrinking the region
enum { POLISHES = 5 };                     // at most, after the rounds
enum { CANDIDATES = 300 };                 // samples that are tried as the first centre
enum { DESCENTS = 200 };                   // steps towards the best point of a plane
enum { TERMS = AXIS_LIMIT + 1 };           // of a plane: a constant, and a slope for each axis
enum { CLEAR = 6 };                        // times what noise would explain, which makes slopes clear
enum { STRETCH_MOST = 16 };                // radii, out to which samples are added until slopes are clear
enum { SURVEY_POINTS = 20 };               // for each dimension, in the survey
enum { ROUND_POINTS = 6 };                 // for each dimension, in a round
static const double SURVEY_SHARE = 0.15;   // of the effort
static const double ROUND_SHARE = 0.1;     // of the effort, for each round
static const double POLISH_SHARE = 0.25;   // of the effort, for each polish
static const double REGION_TOLERANCES = 3; // each way: a slope shows through noise, and a plane still fits
static const double WIDEST = 0.3;          // a region's radius, as a share of the axis
static const double NARROWEST = 0.002;     // likewise
// A point this near every goal, in tolerances, needs no more polish.
static const double NEAR_ENOUGH = 0.35;

typedef struct {
    double centre[AXIS_LIMIT], radius[AXIS_LIMIT];
} Region;

// For each goal, the miss at a region's centre, and its change over each radius.
typedef struct {
    double miss[GOAL_LIMIT], slope[GOAL_LIMIT][AXIS_LIMIT];
} Plane;

typedef struct {
    const Search *search;
    Random random;
    LIST(Sample) samples;
} Explorer;

static double on_step(const Search *search, int axis, double at) {
    return floor(clamp(at, 0, 1) * search->steps[axis] + 0.5) / search->steps[axis];
}

// A Latin hypercube: along each axis, one point falls in each of as many equal slices. Several samples in a
// row share a point, since a run with the same values as the last need not load the scripts again.
static bool sample_region(Explorer *explorer, const Region *region, double share) {
    const Search *search = explorer->search;
    int first = explorer->samples.count, count = int_max(8, (int)(share * search->effort));
    LIST_RESIZE(explorer->samples, first + count);
    Sample *samples = explorer->samples.items + first;
    int points = int_min(count, (first == 0 ? SURVEY_POINTS : ROUND_POINTS) * search->dimensions);
    double *places = memory_new((size_t)points * sizeof *places);
    for (int axis = 0; axis < search->dimensions; axis++) {
        for (int i = 0; i < points; i++)
            places[i] = 2 * (i + random_unit(&explorer->random)) / points - 1;
        random_shuffle(&explorer->random, places, points, sizeof *places);
        for (int i = 0; i < count; i++) {
            double place = places[(int64_t)i * points / count];
            samples[i].at[axis] = on_step(search, axis, region->centre[axis] + place * region->radius[axis]);
        }
    }
    memory_free(places);
    return search->measure(search->context, samples, count);
}

// Gaussian elimination of a positive definite system, whose right side is its last column and becomes the
// answer.
static void solve(double system[TERMS][TERMS + 1], int size) {
    for (int pivot = 0; pivot < size; pivot++) {
        for (int column = size; column >= pivot; column--)
            system[pivot][column] /= system[pivot][pivot];
        for (int row = 0; row < size; row++)
            for (int column = size; row != pivot && column >= pivot; column--)
                system[row][column] -= system[row][pivot] * system[pivot][column];
    }
}

// Weighted least squares. A sample counts for less the further out it lies, and a little ridge keeps slopes
// that the samples say nothing of at zero. The samples come from `stretch` times the region. Returns whether
// the slopes stand out from the noise.
static bool fit_goal(const Explorer *explorer, const Region *region, double stretch, int goal, Plane *plane) {
    int size = explorer->search->dimensions + 1;
    double system[TERMS][TERMS + 1] = {{0}}, squares = 0, right[TERMS] = {0};
    for (int i = 0; i < explorer->samples.count; i++) {
        const Sample *sample = &explorer->samples.items[i];
        double terms[TERMS + 1] = {1}, furthest = 0;
        for (int axis = 0; axis < size - 1; axis++) {
            terms[axis + 1] = (sample->at[axis] - region->centre[axis]) / region->radius[axis];
            furthest = greater(furthest, fabs(terms[axis + 1]) / stretch);
        }
        terms[size] = sample->misses[goal];
        double weight = 1 / (1 + pow(furthest, 8));
        if (furthest >= 3 || !isfinite(terms[size])) continue;
        squares += weight * terms[size] * terms[size];
        for (int row = 0; row < size; row++)
            for (int column = 0; column <= size; column++)
                system[row][column] += weight * terms[row] * terms[column];
    }
    double count = system[0][0], fitted = 0;
    for (int row = 0; row < size; row++) {
        system[row][row] += row == 0 ? 1e-9 : 0.5;
        right[row] = system[row][size];
    }
    solve(system, size);
    plane->miss[goal] = count > 0 ? system[0][size] : INFINITY;
    for (int axis = 0; axis < size - 1; axis++)
        plane->slope[goal][axis] = system[axis + 1][size];
    for (int row = 0; row < size; row++)
        fitted += system[row][size] * right[row];
    return count > size &&
           (fitted - right[0] * right[0] / count) * count > CLEAR * (size - 1) * (squares - fitted);
}

// A slope that is only noise would lead anywhere, so it is then taken from further round.
static Plane fit_clear_plane(const Explorer *explorer, const Region *region) {
    Plane plane = {0};
    for (int goal = 0; goal < explorer->search->goals; goal++) {
        Plane wider = {0};
        bool is_clear = fit_goal(explorer, region, 1, goal, &plane);
        for (int stretch = 2; !is_clear && stretch <= STRETCH_MOST; stretch *= 2) {
            is_clear = fit_goal(explorer, region, stretch, goal, &wider);
            memcpy(plane.slope[goal], wider.slope[goal], sizeof wider.slope[goal]);
        }
    }
    return plane;
}

static Plane fit_plane(const Explorer *explorer, const Region *region) {
    Plane plane = {0};
    for (int goal = 0; goal < explorer->search->goals; goal++)
        fit_goal(explorer, region, 1, goal, &plane);
    return plane;
}

static double loss_of(const Search *search, const double misses[GOAL_LIMIT]) {
    double loss = 0;
    for (int goal = 0; goal < search->goals; goal++)
        loss += misses[goal] * misses[goal];
    return loss;
}

// Moves the centre to the plane's best point within the region, by projected gradient descent. That takes the
// shortest way, so values that make no difference stay where they are.
static void descend(const Search *search, const Plane *plane, Region *region) {
    double moves[AXIS_LIMIT] = {0}, steepness = 1e-9;
    for (int goal = 0; goal < search->goals; goal++)
        for (int axis = 0; axis < search->dimensions; axis++)
            steepness += plane->slope[goal][axis] * plane->slope[goal][axis];
    for (int i = 0; i < DESCENTS; i++) {
        double gradient[AXIS_LIMIT] = {0};
        for (int goal = 0; goal < search->goals; goal++) {
            double miss = isfinite(plane->miss[goal]) ? plane->miss[goal] : 0;
            for (int axis = 0; axis < search->dimensions; axis++)
                miss += plane->slope[goal][axis] * moves[axis];
            for (int axis = 0; axis < search->dimensions; axis++)
                gradient[axis] += miss * plane->slope[goal][axis];
        }
        for (int axis = 0; axis < search->dimensions; axis++) {
            double centre = region->centre[axis], radius = region->radius[axis];
            moves[axis] = clamp(moves[axis] - gradient[axis] / steepness, greater(-1, -centre / radius),
                                lesser(1, (1 - centre) / radius));
        }
    }
    for (int axis = 0; axis < search->dimensions; axis++)
        region->centre[axis] += moves[axis] * region->radius[axis];
}

static double narrowest(const Search *search, int axis) {
    return greater(NARROWEST, 1 / search->steps[axis]);
}

// A region that is still far from its goals stays wide enough to get there.
static void resize(const Search *search, const Plane *plane, Region *region) {
    for (int axis = 0; axis < search->dimensions; axis++) {
        double factor = 1.5;
        for (int goal = 0; goal < search->goals; goal++) {
            double wanted = greater(REGION_TOLERANCES / sqrt(search->dimensions), fabs(plane->miss[goal]));
            factor = lesser(factor, wanted / (fabs(plane->slope[goal][axis]) + 1e-9));
        }
        region->radius[axis] =
            greater(lesser(region->radius[axis] * greater(factor, 0.5), WIDEST), narrowest(search, axis));
    }
}

// Of the survey's points, the one whose surroundings come nearest to the goals.
static Region choose_start(const Explorer *explorer) {
    const Search *search = explorer->search;
    Region region = {0};
    for (int axis = 0; axis < search->dimensions; axis++)
        region.radius[axis] = greater(0.5 * pow(0.12, 1.0 / search->dimensions), narrowest(search, axis));
    Region best = region;
    double least = INFINITY;
    for (int i = 0; i < int_min(explorer->samples.count, CANDIDATES); i++) {
        memcpy(region.centre, explorer->samples.items[i].at, sizeof region.centre);
        Plane plane = fit_plane(explorer, &region);
        double loss = loss_of(search, plane.miss);
        if (i > 0 && loss >= least) continue;
        least = loss;
        best = region;
    }
    return best;
}

// The mean misses of every trial so far at just this point. Returns the largest.
static double misses_at(const Explorer *explorer, const double at[AXIS_LIMIT], double misses[GOAL_LIMIT]) {
    double largest = 0;
    for (int goal = 0; goal < explorer->search->goals; goal++) {
        Moments moments = {0};
        for (int i = 0; i < explorer->samples.count; i++) {
            bool here = true;
            for (int axis = 0; axis < explorer->search->dimensions; axis++)
                here &= explorer->samples.items[i].at[axis] == at[axis];
            if (here) moments_add(&moments, explorer->samples.items[i].misses[goal]);
        }
        misses[goal] = moments.count > 0 ? moments.mean : INFINITY;
        largest = greater(largest, fabs(misses[goal]));
    }
    return largest;
}

// A plane smooths over ledges, such as the health at which one more blow is needed. So the last trials are
// made at single points, and each miss that is measured there is corrected along the plane.
static bool polish(Explorer *explorer, Region region, double best[AXIS_LIMIT]) {
    const Search *search = explorer->search;
    double least = INFINITY;
    for (int i = 0; i < POLISHES; i++) {
        Region point = {0};
        for (int axis = 0; axis < search->dimensions; axis++)
            point.centre[axis] = region.centre[axis] = on_step(search, axis, region.centre[axis]);
        if (!sample_region(explorer, &point, POLISH_SHARE)) return false;
        Plane plane = fit_clear_plane(explorer, &region);
        double largest = misses_at(explorer, point.centre, plane.miss), loss = loss_of(search, plane.miss);
        if (i == 0 || loss < least) {
            least = loss;
            memcpy(best, point.centre, sizeof point.centre);
        }
        if (largest <= NEAR_ENOUGH) break;
        descend(search, &plane, &region);
    }
    return true;
}

bool search_run(const Search *search, double best[AXIS_LIMIT]) {
    Explorer explorer = {.search = search, .random = random_stream(search->seed, hash_string(0, "search"))};
    Region region = {0};
    // A little past the ends, so that they get samples of their own.
    for (int axis = 0; axis < search->dimensions; axis++) {
        region.centre[axis] = 0.5;
        region.radius[axis] = 0.5 + greater(0.02, 0.5 / search->steps[axis]);
    }
    bool going = sample_region(&explorer, &region, SURVEY_SHARE);
    if (going) region = choose_start(&explorer);
    for (int round = 0; going && round < ROUNDS; round++) {
        going = sample_region(&explorer, &region, ROUND_SHARE);
        Plane plane = fit_clear_plane(&explorer, &region);
        descend(search, &plane, &region);
        resize(search, &plane, &region);
    }
    going = going && polish(&explorer, region, best);
    LIST_FREE(explorer.samples);
    return going;
}
