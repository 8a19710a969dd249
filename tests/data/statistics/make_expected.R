# Writes samples.csv, and what R makes of those samples into expected.csv.
# Run it in this folder with `Rscript make_expected.R`; it needs the packages boot, effectsize and survey.
# R's packages in Debian lack Newcombe's intervals, which the test takes from his papers.
set.seed(1)
n <- 40
shared <- rnorm(n, sd = 3)
samples <- data.frame(
  a = round(10 + shared + rnorm(n), 3),
  b = round(9.5 + shared + rnorm(n, sd = 2), 3),
  skewed = round(rexp(n) * 10, 3),
  won_a = as.integer(shared + rnorm(n, sd = 3) > -1.5),
  won_b = as.integer(shared + rnorm(n, sd = 3) > 1)
)
write.csv(samples, "samples.csv", row.names = FALSE, quote = FALSE)
attach(samples)

expected <- data.frame()
add <- function(case, value, interval, effect = NA, p = NA) {
  expected <<- rbind(expected, data.frame(case, value, low = interval[[1]], high = interval[[2]], effect, p))
}
wilson <- function(won, level = 0.95) {
  suppressWarnings(prop.test(sum(won), length(won), conf.level = level, correct = FALSE)$conf.int)
}
cohens_h <- function(x, y) {
  effectsize::cohens_h(rbind(c(sum(x), sum(y)), c(sum(1 - x), sum(1 - y))))$Cohens_h
}
# Two settings that share their seeds, of which the second has lost some runs.
seeds <- survey::svydesign(ids = ~seed, weights = ~1,
                           data = data.frame(seed = c(1:n, 1:25), value = c(a, b[1:25]), won = c(won_a, won_b[1:25])))

add("wilson", mean(won_a), wilson(won_a))
add("wilson at 0.8", mean(won_b), wilson(won_b, 0.8))
add("wilson of 10 in 10", 1, wilson(rep(1, 10)))
add("t", mean(skewed[1:5]), t.test(skewed[1:5])$conf.int)
add("order statistics", median(a), sort(a)[c(qbinom(0.025, n, 0.5), n + 1 - qbinom(0.025, n, 0.5))])
pooled <- survey::svymean(~value, seeds)
add("t over seeds", unname(coef(pooled)), confint(pooled, df = survey::degf(seeds)))
pooled <- survey::svyciprop(~won, seeds, method = "beta")
add("Korn-Graubard", as.vector(pooled), attr(pooled, "ci"))
resampled <- boot::boot(1:n, function(all, drawn) median(c(a[drawn], b[drawn])), R = 100000)
add("bootstrap of seeds", median(c(a, b)), boot::boot.ci(resampled, type = "perc")$percent[4:5])

paired <- t.test(a, b, paired = TRUE)
add("paired t", mean(a - b), paired$conf.int, effectsize::cohens_d(a, b, paired = TRUE)$Cohens_d, paired$p.value)

fewer <- skewed[1:25]
welch <- t.test(a, fewer, conf.level = 0.9)
hedges <- effectsize::hedges_g(a, fewer)$Hedges_g
add("Welch's t", mean(a) - mean(fewer), welch$conf.int, hedges, welch$p.value)

mcnemar <- binom.test(sum(won_a > won_b), sum(won_a != won_b))
add("exact McNemar", mean(won_a - won_b), c(NA, NA), cohens_h(won_a, won_b), mcnemar$p.value)

fewer <- won_b[1:25]
fisher <- fisher.test(rbind(table(won_a), table(fewer)))
add("Fisher's exact", mean(won_a) - mean(fewer), c(NA, NA), cohens_h(won_a, fewer), fisher$p.value)

pairs <- list(list(a, b), list(a, skewed), list(b, skewed))
holm <- p.adjust(sapply(pairs, function(pair) t.test(pair[[1]], pair[[2]], paired = TRUE)$p.value), "holm")
for (i in 1:3) add(paste("holm", i), NA, c(NA, NA), p = holm[i])

write.csv(expected, "expected.csv", row.names = FALSE, quote = FALSE, na = "")
