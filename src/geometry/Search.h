// Distances where the passes alone are not exact: on a sheared grid, or to crossings by the steps of a margin.
#ifndef gpudistance_geometry_Search_h
#define gpudistance_geometry_Search_h

#include "geometry/Sites.h"
#include "geometry/Space.h"
#include "geometry/Squares.h"
#include "run/Run.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** What the tasks of a search share. */
struct SearchState
{
  Space space;
  /** Dense images of each voxel's least cost so far and, unless that is null, of its site's linear index, or -1. */
  double * squares = nullptr;
  std::int64_t * nearest = nullptr;
  /** A tie goes to the site with the lowest index by these strides, if the search is by rows. */
  std::int64_t callersStride[3]{};

  Sites sites{};
  BitSet wanted{};
  /** A crossing's site is the first of its two voxels that is set here. */
  const std::uint32_t * owners = nullptr;
  /** If these have pixels, a voxel measures only to the crossings that touch its own label. */
  LabelImage ownLabels{};
  /** Whether the sites are voxels that each stand for the middles of their faces. The grid must have no shear. */
  bool measuresToFaces = false;
};

struct SearchOptions
{
  /** Only sites that cost less are found. */
  double limit = NoSite<double>();
  bool tracksNearest = false;
  /** Whether the squares may have the error of a transform in float32. */
  bool mayRound = false;
};

/** Keeps each voxel's least cost to the sites that it has been shown. */
class Search
{
public:
  /** \param order What has sorted the caller's axes into those of the space.
   * \param wanted The voxels that are measured, which start at the limit.
   * \param clearsOthers Whether the other voxels become their own sites, at a cost of 0. Otherwise they are undefined.
   */
  Search(const Space & space,
         const AxisOrder & order,
         const SearchOptions & options,
         BitSet wanted,
         bool clearsOthers,
         const Call & call);

  /** Measures some of the wanted voxels to these voxels. */
  void
  ToVoxels(const std::uint32_t * sites, BitSet some);

  /** Measures to the middles of these voxels' faces. Without shear, the nearest of those is their nearest crossing, and
   * this is three times as quick as ToSurface(). */
  void
  ToFaces(const std::uint32_t * voxels);

  /** Measures to the outline's crossings. With `toOwnLabel`, each voxel takes only those of its own label. */
  void
  ToSurface(const Outline & outline, bool toOwnLabel = false);

  /** Measures to the voxels of another value than each voxel's own. The labels must be dense. Waits for the GPU. */
  void
  ToOtherValues(const LabelImage & labels);

  /** Measures to the voxels that would lie outside the image if its grid went on. Waits for the GPU. */
  void
  ToOutside(const Domain & domain, double unit);

  [[nodiscard]] Squares<double>
  Costs() const
  {
    return { m_State.squares, m_State.squares, 1 };
  }

  [[nodiscard]] const std::int64_t *
  Nearest() const
  {
    return m_State.nearest;
  }

private:
  void
  Lower(const SearchState & state);

  SearchOptions m_Options;
  const Call & m_Call;
  Workspace m_Workspace;
  SearchState m_State;
};

/** Runs the search of RowSearchTask.h. */
void
SearchByRows(const SearchState & state, const Call & call);

/** Runs the search of TiltTask.h if that serves this space and these sites, and returns whether it did. */
bool
TrySearchBySlices(const SearchState & state, const SearchOptions & options, const Call & call);
} // namespace gpudistance

#endif
