# The ITK modules of the formats that the programs read and write, and the libraries under them.
set(GPUDistance_FORMAT_MODULES
  ITKIOBMP ITKIOGIPL ITKIOMRC ITKIOVTK
  ITKExpat ITKMetaIO ITKNIFTI ITKNrrdIO ITKPNG ITKTIFF ITKZLIB
)

# The ITK modules that the tests, examples and benchmark use too. The filters need ITKCommon alone.
set(GPUDistance_PROGRAM_MODULES
  ${GPUDistance_FORMAT_MODULES}
  ITKDistanceMap
  ITKIOImageBase
  ITKIOMeta
  ITKIONIFTI
  ITKIONRRD
  ITKIOPNG
  ITKIOTIFF
  ITKImageAdaptors
  ITKImageGrid
)
