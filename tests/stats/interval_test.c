#include "bench/stats/percentiles.h"
#include "bench/stats/verdict.h"

#include <criterion/criterion.h>

static const uint8_t one_stratum[100];

static void expect_interval(Interval actual, double estimate, double low, double high, double tolerance)
{
    cr_expect_float_eq(actual.estimate, estimate, tolerance, "estimate %g", actual.estimate);
    cr_expect_float_eq(actual.low, low, tolerance, "low %g", actual.low);
    cr_expect_float_eq(actual.high, high, tolerance, "high %g", actual.high);
}

/* Simpson's rule on the density, which shares nothing with the expansion under test. */
static double student_mass_within(double bound, double freedom)
{
    enum { STEPS = 20000 };
    double sum = 0;
    for (int i = 0; i <= STEPS; i++) {
        double t = bound * i / STEPS;
        sum += (i == 0 || i == STEPS ? 1 : i % 2 ? 4 : 2) * pow(1 + t * t / freedom, -(freedom + 1) / 2);
    }
    return 2 * sum * bound / STEPS / 3 * exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(freedom * M_PI);
}

Test(interval, students_point_holds_95_percent_of_the_density)
{
    const double freedoms[] = {1, 1.3, 1.7, 2, 2.5, 3, 4.5, 10, 30, 1000};
    for (size_t i = 0; i < sizeof freedoms / sizeof *freedoms; i++)
        cr_expect_float_eq(student_mass_within(student_95(freedoms[i]), freedoms[i]), 0.95, 0.003, "%g", freedoms[i]);
}

Test(interval, a_paired_difference_is_the_textbook_t_interval)
{
    /* The differences are 1, 5, 2, 4, 3: a mean of 3 with a standard error of sqrt(0.5), and t(4) is 2.7764. */
    const double a[] = {11, 55, 32, 94, 23};
    const double b[] = {10, 50, 30, 90, 20};
    double margin = 2.7764 * sqrt(0.5);
    expect_interval(interval_of_mean(&(Sampling){5, one_stratum, {1}, nullptr}, a, b), 3, 3 - margin, 3 + margin, 2e-3);
}

Test(interval, strata_count_by_their_shares_and_not_by_their_samples)
{
    const uint8_t strata[] = {0, 2, 2, 0, 2, 2};
    const double values[] = {0, 10, 10, 0, 10, 10};
    Sampling sampling = {6, strata, {0.9, 0, 0.1}, nullptr};
    expect_interval(interval_of_mean(&sampling, values, nullptr), 1, 1, 1, 1e-12);
    Sampling within = sampling_within(sampling, 2);
    expect_interval(interval_of_mean(&within, values, nullptr), 10, 10, 10, 1e-12);
    within = sampling_within(sampling, 1);
    cr_expect(isnan(interval_of_mean(&within, values, nullptr).estimate));

    Percentiles percentiles = percentiles_of(&sampling, values);
    cr_expect(percentiles.median == 0 && percentiles.p95 == 10);
}

Test(interval, one_value_has_no_bounds_and_no_verdict)
{
    Interval ratio = interval_of_ratio(&(Sampling){1, one_stratum, {1}, nullptr}, (double[]){30}, (double[]){10});
    cr_expect(ratio.estimate == 3 && isnan(ratio.low) && isnan(ratio.high));
    cr_expect_eq(verdict_of(ratio), VERDICT_INCONCLUSIVE);
}

Test(interval, a_ratio_turned_over_has_its_bounds_turned_over)
{
    const double a[] = {11, 55, 32, 94, 23};
    const double b[] = {10, 50, 30, 90, 20};
    Sampling sampling = {5, one_stratum, {1}, nullptr};
    Interval ratio = interval_of_ratio(&sampling, a, b);
    cr_expect_float_eq(ratio.estimate, 215.0 / 200, 1e-12);
    expect_interval(interval_of_ratio(&sampling, b, a), 1 / ratio.estimate, 1 / ratio.high, 1 / ratio.low, 1e-9);
}

Test(interval, fiellers_bounds_are_where_the_t_test_just_rejects)
{
    const double a[] = {1, 3, 0.5, 2.5, 1};
    const double b[] = {8, 9, 7, 12, 10};
    Interval ratio = interval_of_signed_ratio(&(Sampling){5, one_stratum, {1}, nullptr}, a, b);
    for (int side = 0; side < 2; side++) {
        double sum = 0, squares = 0;
        for (int i = 0; i < 5; i++) {
            double residual = a[i] - (side ? ratio.high : ratio.low) * b[i];
            sum += residual;
            squares += residual * residual;
        }
        cr_expect_float_eq(sum / 5 / sqrt((squares - sum * sum / 5) / 4 / 5), side ? -2.7764 : 2.7764, 2e-3);
    }
}

Test(interval, a_ratio_to_what_may_be_zero_is_unknown)
{
    const double a[] = {8, 9, 7, 12, 10};
    const double b[] = {1, -1, 2, -0.5, 0.3};
    cr_expect(isnan(interval_of_signed_ratio(&(Sampling){5, one_stratum, {1}, nullptr}, a, b).estimate));
}

Test(interval, percentiles_are_by_nearest_rank)
{
    double values[100];
    for (int i = 0; i < 100; i++)
        values[i] = i * 37 % 100 + 1;
    Percentiles percentiles = percentiles_of(&(Sampling){100, one_stratum, {1}, nullptr}, values);
    cr_expect(percentiles.median == 50 && percentiles.p95 == 95 && percentiles.p99 == 99);
}

Test(interval, verdicts_follow_the_bounds)
{
    cr_expect_eq(verdict_of((Interval){0.9, 0.85, 0.995}), VERDICT_A_FASTER);
    cr_expect_eq(verdict_of((Interval){1.1, 1.001, 1.2}), VERDICT_B_FASTER);
    cr_expect_eq(verdict_of((Interval){1.005, 1.002, 1.008}), VERDICT_SAME);
    cr_expect_eq(verdict_of((Interval){1, 0.98, 1.005}), VERDICT_INCONCLUSIVE);
}
