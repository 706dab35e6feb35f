// Checks of a setting, for the filters of ITK and of VTK.
#ifndef gpudistance_test_Settings_h
#define gpudistance_test_Settings_h

#include <gtest/gtest.h>

/** It has this default. Another value modifies the filter, and the same one again does not. */
#define EXPECT_SETTING(filter, name, initial, other)    \
  do                                                    \
  {                                                     \
    const auto usual = initial;                         \
    EXPECT_TRUE(filter->Get##name() == usual) << #name; \
    const auto before = filter->GetMTime();             \
    filter->Set##name(other);                           \
    const auto after = filter->GetMTime();              \
    filter->Set##name(other);                           \
    EXPECT_TRUE(filter->Get##name() == other) << #name; \
    EXPECT_GT(after, before) << #name;                  \
    EXPECT_EQ(filter->GetMTime(), after) << #name;      \
  } while (false)

#define EXPECT_SWITCH(filter, name, initial)         \
  do                                                 \
  {                                                  \
    EXPECT_SETTING(filter, name, initial, !initial); \
    filter->name##On();                              \
    EXPECT_TRUE(filter->Get##name()) << #name;       \
    filter->name##Off();                             \
    EXPECT_FALSE(filter->Get##name()) << #name;      \
  } while (false)

#endif
