-- Brings DuckDB closer to Athena, so that everyday queries can be written once. Athena never runs this file.
SET GLOBAL TimeZone = 'UTC';
SET GLOBAL integer_division = true;
-- DuckDB takes a day's Parquet files for one row, and would then hold the whole click log in memory for a join.
SET GLOBAL disabled_optimizers = 'build_side_probe_side';

CREATE MACRO approx_distinct(x) AS count(DISTINCT x);
CREATE MACRO approx_percentile(x, share) AS quantile_disc(x, share);
CREATE MACRO array_join(items, separator) AS array_to_string(items, separator);
CREATE MACRO date_format(t, pattern) AS
  strftime(t, replace(replace(replace(replace(pattern, '%M', '%B'), '%W', '%A'), '%i', '%M'), '%s', '%S'));
CREATE MACRO date_add(unit, amount, t) AS t + CAST(amount || ' ' || unit AS interval);
CREATE MACRO element_at(items, which) AS items[which];
CREATE MACRO regexp_like(text, pattern) AS regexp_matches(text, pattern);
CREATE MACRO with_timezone(t, zone) AS timezone(zone, t);
-- DuckDB's times carry no zone, so this gives what the zone's clocks show.
CREATE MACRO at_timezone(t, zone) AS timezone(zone, t);
