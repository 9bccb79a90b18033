# Prints the median seconds of one job: Rscript peers.R JOB CSV SETTING
arguments <- commandArgs(trailingOnly = TRUE)
d <- read.csv(arguments[2])
x <- d$x
y <- d$y
if (arguments[1] == "boot.rq") suppressMessages(library(quantreg))
job <- switch(arguments[1],
  lowess = function() lowess(x, y, f = as.numeric(arguments[3])),
  # Without its statistics, which the kit also leaves until they are asked for.
  loess = function() loess(y ~ x, d, surface = "direct", statistics = "none"),
  boot.rq = function() boot.rq(cbind(1, x), y, tau = 0.5, R = as.integer(arguments[3]))
)
times <- c()
while (sum(times) < 0.4 || (length(times) < 4 && sum(times) < 3)) {
  began <- Sys.time()
  suppressWarnings(job())
  times <- c(times, as.numeric(Sys.time() - began, units = "secs"))
}
cat(median(if (length(times) > 1) times[-1] else times))
