/** QR codes, singly and as a zip, and the brand's logo on them. */
@NullMarked
package waypost.manage.qr;

import org.jspecify.annotations.NullMarked;
