// SWIG's own conversion takes no NumPy array.
%typemap(in) std::vector< double > const & margins ($*1_ltype margins)
{
  if (!itk::gpudistance_python::NumbersFromPython($input, margins))
    SWIG_fail;
  $1 = &margins;
}

%typemap(freearg) std::vector< double > const & margins ""
