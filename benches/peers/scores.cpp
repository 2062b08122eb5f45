// Scores as a contestant finds them: `scores ends FILE` by the plain table, and `scores strings N` by
// alpha-beta with a transposition table.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <vector>

long long xs[5001], table[5001][5001];

long long ends(const char *path) {
    FILE *file = fopen(path, "r");
    int n = 0;
    while (n < 5000 && fscanf(file, "%lld", &xs[n]) == 1) n++;
    for (int i = n - 1; i >= 0; i--)
        for (int j = i + 1; j <= n; j++)
            table[i][j] = std::max(xs[i] - table[i + 1][j], xs[j - 1] - table[i][j - 1]);
    return table[0][n];
}

struct Bounds {
    int least = -99, most = 99;
};
int coins;
std::unordered_map<unsigned, Bounds> known;

int loose(unsigned left) {
    int count = 0;
    for (int coin = 0; coin < coins; coin++)
        count += !(left & (1u << coin | 1u << (coin + 1) % coins | 1u << (coins + coin)));
    return count;
}

int search(unsigned left, int low, int high) {
    if (!left) return 0;
    Bounds &bounds = known[left];
    if (bounds.least >= high || bounds.least == bounds.most) return bounds.least;
    if (bounds.most <= low) return bounds.most;
    std::vector<std::pair<int, unsigned>> options;
    for (int cut = 0; cut < 2 * coins; cut++)
        if (left >> cut & 1) options.emplace_back(loose(left ^ 1u << cut) - loose(left), left ^ 1u << cut);
    std::sort(options.rbegin(), options.rend());
    int best = -99;
    for (auto [won, rest] : options) {
        int floor = std::max(low, best);
        best = std::max(best, won ? won + search(rest, floor - won, high - won) : -search(rest, -high, -floor));
        if (best >= high) break;
    }
    if (best > low) bounds.least = best;
    if (best < high) bounds.most = best;
    return best;
}

int main(int, char **args) {
    if (args[1] == std::string("ends")) return printf("%lld\n", ends(args[2])) < 0;
    coins = atoi(args[2]);
    return printf("%d\n", search((1ull << 2 * coins) - 1, -99, 99)) < 0;
}
