# Writes samples.csv, and what R makes of those samples into expected.csv.
# Run it in this folder with `Rscript make_expected.R`; it needs the boot package.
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
  expected <<- rbind(expected, data.frame(case, value, low = interval[1], high = interval[2], effect, p))
}
wilson <- function(won, level = 0.95) {
  suppressWarnings(prop.test(sum(won), length(won), conf.level = level, correct = FALSE)$conf.int)
}
percentile <- function(values, statistic) {
  resampled <- boot::boot(values, function(all, drawn) statistic(all[drawn]), R = 100000)
  boot::boot.ci(resampled, type = "perc")$percent[4:5]
}
# Newcombe (1998): the square-and-add of two Wilson intervals, with the correlation of paired runs.
newcombe <- function(x, y, correlation) {
  reach <- function(u, v) sqrt(u^2 - 2 * correlation * u * v + v^2)
  mean(x) - mean(y) + c(-reach(mean(x) - wilson(x)[1], wilson(y)[2] - mean(y)),
                        reach(wilson(x)[2] - mean(x), mean(y) - wilson(y)[1]))
}
cohens_h <- function(x, y) 2 * asin(sqrt(mean(x))) - 2 * asin(sqrt(mean(y)))

add("wilson", mean(won_a), wilson(won_a))
add("wilson at 0.8", mean(won_b), wilson(won_b, 0.8))
add("wilson of 10 in 10", 1, wilson(rep(1, 10)))
add("bootstrap mean", mean(skewed), percentile(skewed, mean))
add("bootstrap median", median(a), percentile(a, median))
add("bootstrap of seeds", mean(c(a, b)), percentile((a + b) / 2, mean))

paired <- t.test(a, b, paired = TRUE)
add("paired t", mean(a - b), paired$conf.int, mean(a - b) / sd(a - b), paired$p.value)

fewer <- skewed[1:25]
welch <- t.test(a, fewer, conf.level = 0.9)
pooled <- summary(lm(c(a, fewer) ~ rep(1:2, c(n, 25))))$sigma
hedges <- (mean(a) - mean(fewer)) / pooled * (1 - 3 / (4 * (n + 25) - 9))
add("Welch's t", mean(a) - mean(fewer), welch$conf.int, hedges, welch$p.value)

mcnemar <- binom.test(sum(won_a > won_b), sum(won_a != won_b))
add("exact McNemar", mean(won_a - won_b), newcombe(won_a, won_b, cor(won_a, won_b)), cohens_h(won_a, won_b),
    mcnemar$p.value)

fewer <- won_b[1:25]
fisher <- fisher.test(rbind(table(won_a), table(fewer)))
add("Fisher's exact", mean(won_a) - mean(fewer), newcombe(won_a, fewer, 0), cohens_h(won_a, fewer), fisher$p.value)

pairs <- list(list(a, b), list(a, skewed), list(b, skewed))
holm <- p.adjust(sapply(pairs, function(pair) t.test(pair[[1]], pair[[2]], paired = TRUE)$p.value), "holm")
for (i in 1:3) add(paste("holm", i), NA, c(NA, NA), p = holm[i])

write.csv(expected, "expected.csv", row.names = FALSE, quote = FALSE, na = "")
