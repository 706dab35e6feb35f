// The weights 1 + 10 exp(-d^2 / 50), which stress the voxels near a boundary in a network's loss.
#ifndef BoundaryWeights_h
#define BoundaryWeights_h

#include "itkGPUBinaryMathImageFilter.h"
#include "itkGPUSignedDistanceMapImageFilter.h"
#include "itkGPUUnaryMathImageFilter.h"

/** The first filter takes a host image and the last makes one. All that lies between them stays on the GPU. */
template <typename TLabels>
struct BoundaryWeights
{
  using OnDevice = itk::DeviceImage<float, TLabels::ImageDimension>;
  using OnHost = itk::Image<float, TLabels::ImageDimension>;
  using Distance = itk::GPUSignedDistanceMapImageFilter<TLabels, OnDevice>;
  using Unary = itk::GPUUnaryMathImageFilter<OnDevice>;
  using Binary = itk::GPUBinaryMathImageFilter<OnDevice>;
  using BinaryToHost = itk::GPUBinaryMathImageFilter<OnDevice, OnDevice, OnHost>;

  typename Distance::Pointer distance = Distance::New();
  typename Unary::Pointer square = Unary::New();
  typename Binary::Pointer divide = Binary::New();
  typename Unary::Pointer exp = Unary::New();
  typename Binary::Pointer multiply = Binary::New();
  typename BinaryToHost::Pointer add = BinaryToHost::New();

  explicit BoundaryWeights(const TLabels * labels)
  {
    distance->SetInput(labels);

    square->SetFunction(Unary::FunctionEnum::Square);
    square->SetInput(distance->GetOutput());

    divide->SetFunction(Binary::FunctionEnum::Divide);
    divide->SetInput1(square->GetOutput());
    divide->SetConstant2(-50);

    exp->SetFunction(Unary::FunctionEnum::Exp);
    exp->SetInput(divide->GetOutput());

    multiply->SetFunction(Binary::FunctionEnum::Multiply);
    multiply->SetConstant1(10);
    multiply->SetInput2(exp->GetOutput());

    add->SetFunction(Binary::FunctionEnum::Add);
    add->SetConstant1(1);
    add->SetInput2(multiply->GetOutput());

    // These are freed once they are used. The distances are kept, so another constant does not measure them again.
    square->ReleaseDataFlagOn();
    divide->ReleaseDataFlagOn();
    exp->ReleaseDataFlagOn();
    multiply->ReleaseDataFlagOn();
  }
};

#endif
