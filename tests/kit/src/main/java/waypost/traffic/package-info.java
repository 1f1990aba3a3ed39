/** Made-up taps as CloudFront would log them, and links for them to hit, for tests and benchmarks. */
@NullMarked
package waypost.traffic;

import org.jspecify.annotations.NullMarked;
