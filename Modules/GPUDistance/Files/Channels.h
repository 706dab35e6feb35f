#ifndef gpudistance_app_Channels_h
#define gpudistance_app_Channels_h

#include "Support/Volume.h"

namespace gpudistance::app
{
/** Makes one label of each of a picture's pixels: its grey value, which all of its colour channels must have. Throws
 * where the colours or the transparency hold a picture of their own. */
class Channels
{
public:
  static constexpr unsigned int Most = 4;

  /** Pixels of one row. */
  struct Run
  {
    /** Each channel's first sample, in the labels' type. Alpha comes last. */
    std::array<const std::uint8_t *, Most> samples{};
    /** The bytes from a pixel's sample to the next pixel's. */
    std::size_t step = 0;
    std::size_t count = 0;
    /** Where the first one belongs in the labels, and how far apart the others do. */
    std::size_t voxel = 0;
    std::size_t voxelStep = 1;
  };

  /** `hint` ends the message that refuses colours. */
  Channels(Volume labels, unsigned int colours, bool hasAlpha, std::string hint = {});

  void
  Take(const Run & run);

  /** Call it after the last run. */
  void
  CheckAlpha() const;

private:
  template <typename TBits>
  void
  TakeAs(const Run & run);

  [[noreturn]] void
  ThrowColour(std::size_t voxel) const;

  Volume m_Labels;
  unsigned int m_Colours;
  bool m_HasAlpha;
  std::string m_Hint;

  bool m_IsFirst = true;
  std::uint64_t m_FirstGrey = 0;
  std::uint64_t m_FirstAlpha = 0;
  bool m_GreyVaries = false;
  bool m_AlphaVaries = false;
  bool m_HidesLabel = false;
};
} // namespace gpudistance::app

#endif
