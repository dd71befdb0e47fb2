/**
 * Says why rows differ. This package is internal.
 *
 * <p>{@code Explainer} works in these steps:
 *
 * <ol>
 *   <li>{@code DifferingRows} takes each differing row once. It keeps a bounded sample of each column's changes, and
 *       counts rows by the hour and by value.
 *   <li>{@code SourceCounts} starts the source's census, and {@code CauseSearch} takes the other steps while that runs.
 *   <li>If the key paired the rows wrongly or not at all, {@code KeyCauses} pairs a sample of them again, and the changes
 *       then come from those pairs.
 *   <li>It gives each column's sample to each {@code Detector}, the most exact test first. The changes that one claims
 *       are hidden from the rest.
 *   <li>It explains missing and extra rows by keys that nearly match, and by gaps in time or in the keys.
 * </ol>
 *
 * <p>The invariant is that a cause is claimed only for the rows that bear it out, and only where chance would not. A
 * cause never changes a count or a verdict.
 *
 * <p>A <i>change</i> is one column's source and target values in a changed row. A <i>detector</i> tests for one cause,
 * such as rounding or a shifted time zone. {@code TableFacts} is what a cause may ask of the whole table, at the cost
 * of a query.
 */
@NullMarked
package dev.snowshift.parity.causes;

import org.jspecify.annotations.NullMarked;
