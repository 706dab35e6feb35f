// SWIG's own conversion to a vector does not accept a NumPy array.
%typemap(in) std::vector< double > const & margins ($*1_ltype margins)
{
  if (!itk::gpudistance_python::NumbersFromPython($input, margins))
    SWIG_fail;
  $1 = &margins;
}

%typemap(freearg) std::vector< double > const & margins ""

// Margins by label are a dictionary.
%{
#include "Metrics.h"
%}

%typemap(in) SWIGTYPE const & labelMargins ($*1_ltype labelMargins)
{
  if (!itk::gpudistance_python::NumbersByLabelFromPython($input, labelMargins))
    SWIG_fail;
  $1 = &labelMargins;
}

%typemap(out) SWIGTYPE const & GetLabelMargins
{
  $result = itk::gpudistance_python::DictionaryOf(*$1);
}
