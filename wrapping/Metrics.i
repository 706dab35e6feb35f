// The surface distance filter's pairs are tuples, and its regions, tolerances and rows are dictionaries.
%{
#include "Metrics.h"
%}

%typemap(in) SWIGTYPE const & pairs ($*1_ltype pairs)
{
  if (!itk::gpudistance_python::PairsFromPython($input, pairs))
    SWIG_fail;
  $1 = &pairs;
}

%typemap(in) SWIGTYPE const & tolerances ($*1_ltype tolerances)
{
  if (!itk::gpudistance_python::NumbersByLabelFromPython($input, tolerances))
    SWIG_fail;
  $1 = &tolerances;
}

%typemap(in) SWIGTYPE const & labelRegions ($*1_ltype named), SWIGTYPE const & regionTolerances ($*1_ltype named)
{
  if (!itk::gpudistance_python::NamedFromPython($input, named))
    SWIG_fail;
  $1 = &named;
}

%typemap(out) SWIGTYPE const & GetIgnoredLabel
{
  $result = itk::gpudistance_python::ToPython(*$1);
}

%typemap(out) SWIGTYPE const & GetPairs, SWIGTYPE const & GetMetrics
{
  $result = itk::gpudistance_python::ListOf(*$1);
}

%typemap(out) SWIGTYPE const & GetLabelTolerances, SWIGTYPE const & GetRegions, SWIGTYPE const & GetRegionTolerances
{
  $result = itk::gpudistance_python::DictionaryOf(*$1);
}

%typemap(out) gpudistance::SurfaceMetrics
{
  $result = itk::gpudistance_python::ToPython(static_cast<const gpudistance::SurfaceMetrics &>($1));
}
