#include "core/spatial/contiguity.h"

#include <cmath>
#include <optional>

#include "core/base/parallel.h"
#include "core/base/setting.h"
#include "core/graph/link_budget.h"
#include "core/spatial/box_tree.h"
#include "core/spatial/segments.h"
#include "core/spatial/surface.h"

namespace regio::core {
namespace {

/// Well above the rounding of a coordinate, relative to its size: 0.01 mm in UTM.
constexpr double kRounding = 2e-12;

/// A hairline gap is a border if it is this many times longer than a hairline can be wide.
constexpr double kHairlineLength = 10;

enum class Contact {
  None,
  Direct,
  HairlineBorder,
  HairlineCorner,  ///< Counts only beside a hairline border; elsewhere it is a short true border.
};

struct Pair {
  Index a;
  Index b;
  Contact contact;
  float length = 0;
};

bool encloses(const Box& outer, const Box& inner) {
  return outer.low[0] <= inner.low[0] && inner.high[0] <= outer.high[0] &&
         outer.low[1] <= inner.low[1] && inner.high[1] <= outer.high[1];
}

/// Finds contacts between stretches of outline, and rings that lie inside another unit.
class ContactFinder {
 public:
  ContactFinder(const Shapes& shapes, const ContiguityOptions& options)
      : shapes_(shapes),
        options_(options),
        stretches_(stretchesOf(shapes)),
        firstStretches_(shapes.size() + 1, 0),
        unitBoxes_(shapes.size()),
        hairlines_(shapes.size(), 0) {
    parallelBlocks(options.tolerance ? 0 : shapes.size(), 4096, [&](Index begin, Index end) {
      for (Index unit = begin; unit < end; ++unit)
        hairlines_[unit] = kHairlineShare * std::sqrt(std::max(0.0, areaOf(shapes, unit)));
    });
    for (const Stretch& stretch : stretches_) {
      boxes_.push_back(boxOf(stretch.vertices));
      unitBoxes_[stretch.unit].include(boxes_.back());
      ++firstStretches_[stretch.unit + 1];
    }
    std::partial_sum(firstStretches_.begin(), firstStretches_.end(), firstStretches_.begin());
    parallelInvoke([&] { stretchTree_.emplace(boxes_); }, [&] { unitTree_.emplace(unitBoxes_); });
    lastUnits_ = stretchTree_->summarise<Index>([&](Index item) { return stretches_[item].unit; },
                                                [](Index a, Index b) { return std::max(a, b); });
  }

  void findPairs(Index unit, std::vector<Pair>& pairs) const {
    thread_local std::vector<Candidate> candidates;
    candidates.clear();
    const double reach = reachOf(unit);
    const double widest = reach + hairlines_[unit];
    for (Index own = firstStretches_[unit]; own < firstStretches_[unit + 1]; ++own) {
      collect(unit, own, widest, 0, candidates);
      if (options_.fullTurn == 0) continue;
      collect(unit, own, widest, -options_.fullTurn, candidates);
      collect(unit, own, widest, options_.fullTurn, candidates);
    }
    std::sort(candidates.begin(), candidates.end(),
              [](const Candidate& a, const Candidate& b) { return a.theirs < b.theirs; });

    const Candidate* const end = candidates.data() + candidates.size();
    for (const Candidate* first = candidates.data(); first != end;) {
      const Index other = stretches_[first->theirs].unit;
      const Candidate* last = first;
      while (last != end && stretches_[last->theirs].unit == other) ++last;
      const Contact contact =
          areNeighbours({first, last}, reach)
              ? Contact::Direct
              : acrossHairline({first, last}, std::min(hairlines_[unit], hairlines_[other]));
      if (contact != Contact::None) pairs.push_back({unit, other, contact});
      if (contact != Contact::None && options_.measuredOn)
        pairs.back().length = sharedBorder(
            {first, last},
            contact == Contact::Direct ? reach : std::min(hairlines_[unit], hairlines_[other]));
      first = last;
    }
    findHosts(unit, reach, pairs);
  }

 private:
  struct Candidate {
    Index own;
    Index theirs;
    double shift;  ///< Added to our x, to reach across the antimeridian.
  };

  double reachOf(Index unit) const {
    const Box& box = unitBoxes_[unit];
    return options_.tolerance.value_or(0) +
           kRounding * std::max({-box.low[0], -box.low[1], box.high[0], box.high[1]});
  }

  /// Stretches of later units whose boxes come within reach of stretch `own`.
  void collect(Index unit, Index own, double reach, double shift,
               std::vector<Candidate>& candidates) const {
    const Box window = grown(boxes_[own], reach, shift);
    stretchTree_->scan(
        [&](Index node) {
          return lastUnits_[node] > unit && meets(stretchTree_->box(node), window);
        },
        [&](Index theirs, const Box& box) {
          if (theirs >= firstStretches_[unit + 1] && meets(box, window))
            candidates.push_back({own, theirs, shift});
        });
  }

  /// Whether `holds(ours, theirs, candidate)` for any two segments that touch within `reach`.
  template <class Holds>
  bool anyTouching(Span<const Candidate> candidates, double reach, const Holds& holds) const {
    for (const Candidate& candidate : candidates) {
      const Span<const Point> own = stretches_[candidate.own].vertices;
      const Span<const Point> theirs = stretches_[candidate.theirs].vertices;
      const Box window = grown(boxes_[candidate.theirs], reach);
      for (Index i = 1; i < own.size(); ++i) {
        const Segment ours{{own[i - 1].x + candidate.shift, own[i - 1].y},
                           {own[i].x + candidate.shift, own[i].y}};
        if (!meets(ours.box(), window)) continue;
        const Box closeBy = grown(ours.box(), reach);
        for (Index j = 1; j < theirs.size(); ++j) {
          const Segment other{theirs[j - 1], theirs[j]};
          if (meets(other.box(), closeBy) && touch(ours, other, reach) &&
              holds(ours, other, candidate))
            return true;
        }
      }
    }
    return false;
  }

  bool areNeighbours(Span<const Candidate> candidates, double reach) const {
    double shared = 0;
    return anyTouching(candidates, reach, [&](Segment ours, Segment other, Candidate candidate) {
      if (!options_.rook) return true;
      shared += sharedLength(ours, other, reach);
      // Corners that miss each other by the tolerance run alongside for up to twice that.
      return shared > 2 * reach || crossClearly(ours, other, reach) ||
             dipsInto(ours, stretches_[candidate.theirs].unit, reach) ||
             dipsInto(other, stretches_[candidate.own].unit, reach);
    });
  }

  Contact acrossHairline(Span<const Candidate> candidates, double width) const {
    double shared = 0;
    bool closeBy = false;
    if (width > 0 && anyTouching(candidates, width, [&](Segment ours, Segment other, Candidate) {
          closeBy = true;
          return (shared += sharedLength(ours, other, width)) > kHairlineLength * width;
        })) {
      return Contact::HairlineBorder;
    }
    return closeBy && !options_.rook ? Contact::HairlineCorner : Contact::None;
  }

  float sharedBorder(Span<const Candidate> candidates, double reach) const {
    const Surface& surface = *options_.measuredOn;
    double length = 0;
    anyTouching(candidates, reach, [&](Segment ours, Segment other, Candidate) {
      if (const double shared = sharedLength(ours, other, reach); shared > 0)
        length +=
            shared / ours.length() * surface.distance(surface.place(ours.a), surface.place(ours.b));
      return false;
    });
    return static_cast<float>(length);
  }

  bool dipsInto(const Segment& segment, Index unit, double reach) const {
    return sideOf(segment.middle(), unit, reach) == Side::Inside;
  }

  enum class Side { Outside, Border, Inside };

  /// Casts a ray eastwards and counts its crossings of the unit's outline.
  Side sideOf(Point point, Index unit, double reach) const {
    Box ray = grown(Box::at({point.x, point.y, 0}), reach);
    if (!encloses(unitBoxes_[unit], ray))
      return meets(unitBoxes_[unit], ray) ? Side::Border : Side::Outside;
    ray.high[0] = unitBoxes_[unit].high[0];
    bool inside = false;
    bool border = false;
    const auto count = [&](Index item, const Box& box) {
      if (stretches_[item].unit != unit || !meets(box, ray)) return;
      const Span<const Point> vertices = stretches_[item].vertices;
      for (Index at = 1; at < vertices.size(); ++at) {
        const Segment segment{vertices[at - 1], vertices[at]};
        border = border || segment.squaredDistance(point) <= square(reach);
        inside = inside != segment.passesEastOf(point);
      }
    };
    const Index first = firstStretches_[unit];
    const Index end = firstStretches_[unit + 1];
    if (end - first < 256) {
      for (Index item = first; item < end; ++item) count(item, boxes_[item]);
    } else {
      stretchTree_->scan(
          [&](Index node) {
            return lastUnits_[node] >= unit && meets(stretchTree_->box(node), ray);
          },
          count);
    }
    return border ? Side::Border : inside ? Side::Inside : Side::Outside;
  }

  /// Units that hold a whole shell of `unit`, whose outlines therefore need not meet it.
  void findHosts(Index unit, double reach, std::vector<Pair>& pairs) const {
    for (Index at = shapes_.firstRing(unit); at < shapes_.endRing(unit); ++at) {
      if (shapes_.isHole(at)) continue;
      const Span<const Point> ring = shapes_.ring(at);
      const Box shell = boxOf(ring);
      unitTree_->scan([&](Index node) { return encloses(unitTree_->box(node), shell); },
                      [&](Index host, const Box& box) {
                        if (host != unit && encloses(box, shell) &&
                            sideOf(ring[0], host, reach) == Side::Inside) {
                          pairs.push_back({unit, host, Contact::Direct});
                        }
                      });
    }
  }

  const Shapes& shapes_;
  ContiguityOptions options_;
  std::vector<Stretch> stretches_;
  std::vector<Index> firstStretches_;
  std::vector<Box> boxes_;
  std::vector<Box> unitBoxes_;
  std::vector<double> hairlines_;  ///< The widest hairline gap beside each unit.
  std::optional<BoxTree> stretchTree_;
  std::optional<BoxTree> unitTree_;
  std::vector<Index> lastUnits_;  ///< The highest unit below each node of the stretch tree.
};

}  // namespace

Graph contiguity(const Shapes& polygons, const ContiguityOptions& options,
                 const Progress& progress) {
  std::optional<ContactFinder> finder(std::in_place, polygons, options);
  LinkBudget budget(
      "The polygons touch or overlap",
      text("Look for stacked copies of polygons, or lower ", setting::kTolerance, "."));
  const auto find = [&](Index begin, Index end, std::vector<Pair>& pairs) {
    progress.report(begin, polygons.size());
    for (Index unit = begin; unit < end; ++unit) finder->findPairs(unit, pairs);
    budget.spend(pairs.size());
  };
  std::vector<Pair> pairs = parallelCollect<Pair>(polygons.size(), 256, find);
  finder.reset();

  std::vector<bool> onHairline(polygons.size(), false);
  Index hairlines = 0;
  for (const auto& [a, b, contact, length] : pairs) {
    if (contact != Contact::HairlineBorder) continue;
    onHairline[a] = onHairline[b] = true;
    ++hairlines;
  }
  if (hairlines > 0) progress.note(text("Counted ", hairlines, " hairline gap(s) as contact."));
  std::vector<Link> links;
  links.reserve(pairs.size());
  for (const auto& [a, b, contact, length] : pairs) {
    if (contact != Contact::HairlineCorner || onHairline[a] || onHairline[b])
      links.push_back({a, b, options.measuredOn ? length : 1});
  }
  pairs = std::vector<Pair>();
  return Graph::linking(polygons.size(), links);
}

}  // namespace regio::core
