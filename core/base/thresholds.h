#pragma once

#include "core/base/index.h"

namespace regio::core {

/// The sizes at which a method changes its course or gives up. Only tests change them, and never
/// during a run, so that both courses can be checked on small data.
struct Thresholds {
  // The two sides may give different results.
  Index mostDirectNodes = 1500;         ///< Laplacians are factorised; above, multigrid.
  Index mostFinelySweptUnits = 1500;    ///< SCSCD tries counts an eighth apart; above, a third.
  Index mostUnitsMovedTogether = 3000;  ///< SCSCD moves border units at once; above, in turn.
  double mostEigenvectorWork = 5e7;     ///< Units x count^2; above, SCSCD embeds by random walks,
  Index fewestEigenvectors = 32;        ///< unless the count is at most this.
  Index mostExactMeanUnits = 2000;      ///< The mean distance is over all pairs; above, a sample.
  Index mostExactFluxUnits = 5000;      ///< Radiation keeps 14 digits; above, 7.
  double mostOwnFluxPairs = 5e7;        ///< Each slice has its own fluxes; above, they are shared.
  Index mostListedGroups = 1500;        ///< A consensus lists its pairs; above, it factorises them.
  double mostThoroughWork = 5e4;        ///< Leiden iterates up to 20 times; above, once.
  Index mostNodesInTurn = 2048;  ///< Leiden moves nodes in turn; above, first in blocks. Even.
  Index mostRegionsAsOne =
      32;  ///< The search also moves regions across the map; above, only within groups.
  Index mostUncoarsenedUnits =
      1000;                         ///< Districts are sought on the units; above, on groups first.
  Index mostAlphaUnits = 25'000;    ///< ClustGeo compares alphas on all units; above, on a sample.
  Index mostRetriedUnits = 40'000;  ///< Max-p insists on one more region; above, it does not.
  double repairEffort = 0.125;      ///< An attempt to meet bounds ends at this effort.

  // The two sides differ only in time and memory.
  Index mostTabulatedGroups = 1500;  ///< A spatial null tabulates its sums; above, it adds anew.
  Index mostParallelMatrixUnits = 3000;  ///< ClustGeo tries alphas side by side; above, in turn.
  Index mostSparseRowEntries = 25;       ///< Cholesky factors are sparse; above, dense.
  Index mostUnlistedBorders = 128;  ///< A merge measures all of a cluster's; above, a shortlist.
  Index mostUnprunedUnits = 8;      ///< Complete linkage measures all pairs; above, it prunes.
};

inline Thresholds thresholds;

}  // namespace regio::core
